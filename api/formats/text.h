#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/core/error.h"
#include "engine/scene/color.h"

// Words and numbers as people write them.

namespace pgon {

// A finite decimal number, such as `-1.5`, `+1`, `.5`, `1.` or `1e1`, and nothing else.
std::optional<double> parse_any_number(std::string_view text);

// The same, and quicker for the short decimals that fill large files. Their digits and their power
// of ten are exact as doubles, so one division gives the nearest.
inline std::optional<double> parse_number(std::string_view text) {
  static constexpr std::array kPowers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                      1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
  const bool negative = text.starts_with('-');
  const std::string_view plain = text.substr(negative ? 1 : 0);
  if (plain.empty() || plain.size() > kPowers.size()) return parse_any_number(text);
  std::int64_t digits = 0;
  std::size_t places = 0;
  for (std::size_t i = 0; i < plain.size(); ++i) {
    if (plain[i] >= '0' && plain[i] <= '9') {
      digits = 10 * digits + (plain[i] - '0');
    } else if (plain[i] == '.' && places == 0 && i + 1 < plain.size()) {
      places = plain.size() - i - 1;
    } else {
      return parse_any_number(text);
    }
  }
  return double(digits) / kPowers[places] * (negative ? -1 : 1);
}

[[noreturn]] void reject_channel(double value, std::string_view what);

// Whether a colour channel or an opacity is within 0..1, allowing for a rounding error.
inline bool is_channel(double value) {
  return value >= -0.001 && value <= 1.001;
}

inline float checked_channel(double value, std::string_view what = "colour channel") {
  if (!is_channel(value)) reject_channel(value, what);
  return to_channel(std::clamp(value, 0.0, 1.0));
}

// `#rrggbb` or `#rrggbbaa`, with or without the `#`; or 3 or 4 channels between commas, with or
// without square brackets.
Color parse_color(std::string_view text);

bool equal_ignoring_case(std::string_view a, std::string_view b);
std::string_view without_bom(std::string_view text);
std::string_view trim(std::string_view text);

// Recodes text that has a UTF-16 byte-order mark, as PowerShell's `>` writes it.
void utf16_to_utf8(std::string& bytes);

// Users' text for a message: in quotes, cut short, and with control and non-ASCII bytes escaped.
std::string quoted_text(std::string_view text);

// Throws "unknown NOUN 'word'", offering the nearest of `known`.
[[noreturn]] void reject_unknown(std::string_view noun, std::string_view word,
                                 std::span<const std::string_view> known,
                                 Fault fault = Fault::invalid);

// The position of `word` in `known`, in any letter case, or `reject_unknown`.
std::size_t choose(std::string_view noun, std::string_view word,
                   std::span<const std::string_view> known);

}  // namespace pgon
