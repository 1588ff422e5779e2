#include "api/formats/options.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "api/formats/text.h"
#include "engine/core/error.h"

namespace pgon {
namespace {

// A name without a value, as in `?visible`, switches the option on.
bool parse_boolean(const OptionSpec& spec, std::string_view text) {
  constexpr std::array<std::string_view, 4> kWords{"false", "true", "0", "1"};
  return text.empty() || choose(std::string(spec.name) + " value", text, kWords) % 2 == 1;
}

double parse_in_range(const OptionSpec& spec, std::string_view text) {
  const bool whole = spec.type == OptionType::integer;
  const std::optional<double> value = parse_number(text);
  if (!value || (whole && *value != std::floor(*value))) {
    reject("{} must be a {}number, not {}", spec.name, whole ? "whole " : "", quoted_text(text));
  }
  if (*value < spec.min) reject("{} must be at least {}, not {}", spec.name, spec.min, *value);
  if (*value > spec.max) reject("{} must be at most {}, not {}", spec.name, spec.max, *value);
  return *value;
}

}  // namespace

OptionValue parse_option(const OptionSpec& spec, std::string_view text) {
  // Far past every limit, and still safe to convert.
  constexpr double kHuge = 0x1p62;
  switch (spec.type) {
    case OptionType::boolean: return parse_boolean(spec, text);
    case OptionType::integer:
      return std::int64_t(std::clamp(parse_in_range(spec, text), -kHuge, kHuge));
    case OptionType::number: return parse_in_range(spec, text);
    case OptionType::choice:
      return std::string(
          spec.choices[choose(std::string(spec.name) + " value", text, spec.choices)]);
    case OptionType::color: return parse_color(text);
    case OptionType::text: break;
  }
  return std::string(text);
}

const OptionSpec& find_option(std::span<const OptionSpec> specs, std::string_view name,
                              std::string_view noun) {
  const auto found = std::ranges::find(specs, name, &OptionSpec::name);
  if (found != specs.end()) return *found;
  std::vector<std::string_view> names(specs.size());
  std::ranges::transform(specs, names.begin(), &OptionSpec::name);
  reject_unknown(noun, name, names);
}

Options::Options(std::span<const OptionSpec> specs, const RawOptions& raw) : specs_(specs) {
  for (const auto& [name, text] : raw) {
    const OptionSpec& spec = find_option(specs, name);
    std::erase_if(values_, [&](const auto& earlier) { return earlier.first == spec.name; });
    values_.emplace_back(spec.name, parse_option(spec, text));
  }
}

bool Options::given(std::string_view name) const {
  return std::ranges::any_of(values_, [&](const auto& entry) { return entry.first == name; });
}

OptionValue Options::value(std::string_view name) const {
  for (const auto& [known, value] : values_) {
    if (known == name) return value;
  }
  const OptionSpec& spec = find_option(specs_, name);
  if (spec.type == OptionType::boolean && spec.fallback.empty()) return false;
  return parse_option(spec, spec.fallback);
}

}  // namespace pgon
