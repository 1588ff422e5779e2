#include "api/formats/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <vector>

#include "engine/core/error.h"

namespace pgon {
namespace {

char lower(char c) {
  return c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
}

// Levenshtein's, ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t replaced = diagonal + (lower(letter) == lower(b[j]) ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, diagonal + 1});
    }
  }
  return row.back();
}

// Each byte's value as a hexadecimal digit, or -1.
constexpr auto kHexDigits = [] {
  std::array<std::int8_t, 256> digits{};
  digits.fill(-1);
  for (std::int8_t i = 0; i < 16; ++i) {
    digits["0123456789abcdef"[i]] = digits["0123456789ABCDEF"[i]] = i;
  }
  return digits;
}();

// A scene may have a million of these, whose digits no branch could foresee.
std::optional<Color> parse_hex_color(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  if (text.size() != 6 && text.size() != 8) return {};
  const auto level = [&](int i) {
    return kHexDigits[std::uint8_t(text[2 * i])] << 4 | kHexDigits[std::uint8_t(text[2 * i + 1])];
  };
  const int r = level(0);
  const int g = level(1);
  const int b = level(2);
  const int a = text.size() == 8 ? level(3) : 255;
  if ((r | g | b | a) < 0) return {};
  return to_color(make_pixel(r, g, b, a));
}

std::optional<Color> parse_channels(std::string_view text) {
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  const auto commas = std::ranges::count(text, ',');
  if (commas != 2 && commas != 3) return {};
  std::array<float, 4> channels{0, 0, 0, 1};
  for (int i = 0; i <= commas; ++i) {
    const std::string_view word = text.substr(0, text.find(','));
    const std::optional<double> value = parse_number(trim(word));
    if (!value) return {};
    channels[i] = checked_channel(*value);
    text.remove_prefix(std::min(word.size() + 1, text.size()));
  }
  return Color{channels[0], channels[1], channels[2], channels[3]};
}

}  // namespace

std::optional<double> parse_any_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const char* const last = std::to_address(text.end());
  const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, value);
  if (error == std::errc::invalid_argument || end != last) return {};
  // from_chars gives no value for a number too small to hold, which is simply zero.
  if (error != std::errc()) value = std::strtod(std::string(text).c_str(), nullptr);
  if (!std::isfinite(value)) return {};
  return value;
}

void reject_channel(double value, std::string_view what) {
  if (value < 0) reject("the {} {} is negative; it must be in 0..1", what, value);
  reject(
      "the {} {} is above 1; the scale is 0..1, so if it is on the 0..255 scale, divide it by 255",
      what, value);
}

Color parse_color(std::string_view text) {
  if (const std::optional<Color> color = parse_hex_color(text)) return *color;
  if (const std::optional<Color> color = parse_channels(text)) return *color;
  if (text.empty()) {
    reject("the colour is empty; a # ends a URL, so leave it out there: background=ffffff");
  }
  reject("{} is not a colour; write #rrggbb, #rrggbbaa, or [r, g, b] in 0..1", quoted_text(text));
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower, lower);
}

std::string_view without_bom(std::string_view text) {
  return text.starts_with("\xef\xbb\xbf") ? text.substr(3) : text;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n\v\f";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

void utf16_to_utf8(std::string& bytes) {
  if (!bytes.starts_with("\xff\xfe") && !bytes.starts_with("\xfe\xff")) return;
  std::string text(bytes.size() / 2 * 3, '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (converter != iconv_t(-1)) {  // NOLINT(performance-no-int-to-ptr): as POSIX defines failure
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
  }
  if (in_left != 0)
    reject("the text begins as UTF-16 but cannot be read as that; save it as UTF-8");
  text.resize(text.size() - out_left);
  bytes = std::move(text);
}

std::string quoted_text(std::string_view text) {
  constexpr std::size_t kLongest = 48;
  std::string quoted = "'";
  for (const char c : text.substr(0, kLongest)) {
    if (c >= ' ' && c <= '~') {
      quoted += c;
    } else {
      quoted += fmt::format("\\x{:02x}", std::uint8_t(c));
    }
  }
  return quoted + (text.size() > kLongest ? "...'" : "'");
}

void reject_unknown(std::string_view noun, std::string_view word,
                    std::span<const std::string_view> known, Fault fault) {
  if (known.empty()) fail(fault, "unknown {} {}; there are none here", noun, quoted_text(word));
  const std::string_view nearest = *std::ranges::min_element(
      known, {}, [&](std::string_view name) { return edit_distance(word.substr(0, 64), name); });
  constexpr std::size_t kMostListed = 8;
  if (known.size() > kMostListed) {
    fail(fault, "unknown {} {}; did you mean '{}'?", noun, quoted_text(word), nearest);
  }
  fail(fault, "unknown {} {}; did you mean '{}'? The choices are: {}", noun, quoted_text(word),
       nearest, fmt::format("{}", fmt::join(known, ", ")));
}

std::size_t choose(std::string_view noun, std::string_view word,
                   std::span<const std::string_view> known) {
  for (std::size_t i = 0; i < known.size(); ++i) {
    if (equal_ignoring_case(word, known[i])) return i;
  }
  reject_unknown(noun, word, known);
}

}  // namespace pgon
