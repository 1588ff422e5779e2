#include "api/formats/settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "api/formats/text.h"

namespace pgon {
namespace {

struct Setting {
  OptionSpec spec;
  void (*store)(Settings& settings, const OptionValue& value);
  std::string (*text)(const Settings& settings, const OptionSpec& spec);
};

// Choices are listed in the order of their enumerators and reach `store` as positions.
template <auto Member>
Setting choice(std::string_view name, std::string_view help,
               std::vector<std::string_view> choices) {
  return {{name, OptionType::choice, choices.front(), help, choices},
          [](Settings& settings, const OptionValue& value) {
            using Enum = std::remove_reference_t<decltype(settings.*Member)>;
            settings.*Member = Enum(std::get<std::int64_t>(value));
          },
          [](const Settings& settings, const OptionSpec& spec) {
            return std::string(spec.choices[std::size_t(settings.*Member)]);
          }};
}

template <auto Member>
std::string number_text(const Settings& settings, const OptionSpec& /*spec*/) {
  return std::to_string(settings.*Member);
}

// The upper bound is a limit of the job, checked when the canvas is made.
template <auto Member>
Setting side(std::string_view name, std::string_view help) {
  return {{.name = name, .type = OptionType::integer, .fallback = "50", .help = help, .min = 1},
          [](Settings& settings, const OptionValue& value) {
            constexpr std::int64_t kLargest = std::numeric_limits<int>::max();
            settings.*Member = int(std::min(std::get<std::int64_t>(value), kLargest));
            settings.size_given = true;
          },
          number_text<Member>};
}

const std::vector<Setting>& table() {
  static const std::vector<Setting> kTable{
      side<&Settings::width>("width", "Width of the canvas in pixels"),
      side<&Settings::height>("height", "Height of the canvas in pixels"),
      {{"background", OptionType::color, "#000000", "Colour of the pixels that no shape covers"},
       [](Settings& settings, const OptionValue& value) {
         settings.background = std::get<Color>(value);
       },
       [](const Settings& settings, const OptionSpec&) {
         return hex_color(to_pixel(settings.background));
       }},
      choice<&Settings::origin>("origin", "The corner of a picture that holds pixel (0, 0)",
                                {"top-left", "bottom-left"}),
      choice<&Settings::sample>("sample", "The point of a pixel that must be inside a shape",
                                {"corner", "center"}),
      choice<&Settings::ties>("ties", "The sides on which a shape owns samples on its edges",
                              {"xmin-ymin", "xmin-ymax", "xmax-ymin", "xmax-ymax"}),
      choice<&Settings::fill_rule>("fill_rule", "Which counts of crossings are inside",
                                   {"even-odd", "nonzero"}),
      choice<&Settings::visibility>("visibility", "How overlapping shapes hide each other",
                                    {"auto", "painter", "zbuffer", "abuffer", "depth-sort"}),
      choice<&Settings::cull>("cull", "Which faces are left out", {"none", "back", "front"}),
      choice<&Settings::shading>("shading", "Whether lights are applied to faces or to vertices",
                                 {"flat", "gouraud"}),
      {{"outline", OptionType::text, "none", "A colour in which every polygon's edges are drawn"},
       [](Settings& settings, const OptionValue& value) {
         const auto& text = std::get<std::string>(value);
         settings.outline =
             equal_ignoring_case(text, "none") ? std::nullopt : std::optional(parse_color(text));
       },
       [](const Settings& settings, const OptionSpec&) {
         return settings.outline ? hex_color(to_pixel(*settings.outline)) : "none";
       }},
      {{"antialias",
        OptionType::integer,
        "1",
        "Average N x N samples in each pixel",
        {},
        1,
        kMaxAntialias},
       [](Settings& settings, const OptionValue& value) {
         settings.antialias = int(std::get<std::int64_t>(value));
       },
       number_text<&Settings::antialias>},
  };
  return kTable;
}

void store(Settings& settings, std::string_view name, const OptionValue& value) {
  for (const auto& [spec, store_value, text] : table()) {
    if (spec.name != name) continue;
    if (spec.type != OptionType::choice) return store_value(settings, value);
    const auto found = std::ranges::find(spec.choices, std::get<std::string>(value));
    if (found != spec.choices.end()) store_value(settings, found - spec.choices.begin());
  }
}

}  // namespace

std::span<const OptionSpec> setting_specs() {
  static const std::vector<OptionSpec> kSpecs = [] {
    std::vector<OptionSpec> specs;
    for (const Setting& setting : table()) specs.push_back(setting.spec);
    return specs;
  }();
  return kSpecs;
}

void apply_setting(Settings& settings, std::string_view name, std::string_view text) {
  store(settings, name, parse_option(find_option(setting_specs(), name, "setting"), text));
}

void apply_settings(Settings& settings, const Options& options) {
  for (const auto& [name, value] : options.values()) store(settings, name, value);
}

std::string settings_json(const Settings& settings) {
  std::string json;
  for (const auto& [spec, store_value, text] : table()) {
    const std::string_view quote = spec.type == OptionType::integer ? "" : "\"";
    json += fmt::format(R"({}"{}":{}{}{})", json.empty() ? '{' : ',', spec.name, quote,
                        text(settings, spec), quote);
  }
  return json + '}';
}

}  // namespace pgon
