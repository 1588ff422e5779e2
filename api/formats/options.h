#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "engine/scene/color.h"

namespace pgon {

enum class OptionType { boolean, integer, number, choice, color, text };

// Declares an option once for query strings, flags, --help and the OpenAPI document. The name is
// in snake_case; a flag has hyphens instead.
struct OptionSpec {
  std::string_view name;
  OptionType type;
  std::string_view fallback;  // the default, as a user would write it; empty if there is none
  std::string_view help;
  std::vector<std::string_view> choices;
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
  // Where set, these replace `fallback` for the command, and for the command at a terminal.
  std::string_view command_fallback;
  std::string_view terminal_fallback;
};

// Names and values as the user wrote them. Of two with one name, the later counts.
using RawOptions = std::vector<std::pair<std::string, std::string>>;

// A choice is held in its declared spelling.
using OptionValue = std::variant<bool, std::int64_t, double, std::string, Color>;

// Reads one value, in any letter case, or throws an Error that offers the nearest choice.
OptionValue parse_option(const OptionSpec& spec, std::string_view text);

// The option called `name`, or an Error that offers the nearest name. `noun` is for that message.
const OptionSpec& find_option(std::span<const OptionSpec> specs, std::string_view name,
                              std::string_view noun = "option");

// Validated options. A getter falls back on the declared default; an option that has none must be
// asked for with `given` first.
class Options {
 public:
  // `specs` must outlive this.
  Options(std::span<const OptionSpec> specs, const RawOptions& raw);

  bool given(std::string_view name) const;
  bool boolean(std::string_view name) const { return std::get<bool>(value(name)); }
  std::int64_t integer(std::string_view name) const { return std::get<std::int64_t>(value(name)); }
  double number(std::string_view name) const { return std::get<double>(value(name)); }
  // A choice or a text.
  std::string text(std::string_view name) const { return std::get<std::string>(value(name)); }

  // Those that were given, in order.
  const auto& values() const { return values_; }

 private:
  OptionValue value(std::string_view name) const;

  std::span<const OptionSpec> specs_;
  std::vector<std::pair<std::string_view, OptionValue>> values_;
};

}  // namespace pgon
