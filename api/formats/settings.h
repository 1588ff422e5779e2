#pragma once

#include <span>
#include <string>
#include <string_view>

#include "api/formats/options.h"
#include "engine/scene/settings.h"

// Scene settings by name, the same in a .pgon comment, a JSON key, a query and a flag.

namespace pgon {

std::span<const OptionSpec> setting_specs();

// How users write the value of a setting that is the enumerator `choice`.
template <class Choice>
std::string_view choice_name(std::string_view setting, Choice choice) {
  return find_option(setting_specs(), setting).choices[std::size_t(choice)];
}

// Sets one from its text, or throws an Error that offers the nearest name or value.
void apply_setting(Settings& settings, std::string_view name, std::string_view text);

// Sets those among `options`. A choice that is not the setting's own, such as `sample=any`, is
// left to the operation that added it.
void apply_settings(Settings& settings, const Options& options);

// A JSON object with every setting, as a JSON scene would have it.
std::string settings_json(const Settings& settings);

}  // namespace pgon
