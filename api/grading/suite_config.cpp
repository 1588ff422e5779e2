#include "api/grading/suite_config.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <nlohmann/json.hpp>
#include <set>

#include "api/formats/json_syntax.h"
#include "api/formats/text.h"
#include "api/operations/judging.h"
#include "engine/core/error.h"

namespace pgon {
namespace {

using Json = nlohmann::ordered_json;
using Pointer = Json::json_pointer;
using enum OptionType;

constexpr int kVersion = 1;
constexpr int kDeepest = 8;
constexpr double kLongestTime = 1e6;

// Lists and objects are here for their names alone.
const std::vector<OptionSpec> kSuiteKeys = {
    {"version", integer, "1", "", {}, 1},
    {"build", text},
    {"run", text},
    {"output", text},
    {"timeout", number, "10", "", {}, 1e-3, kLongestTime},
    {"build_timeout", number, "120", "", {}, 1e-3, kLongestTime},
    {"total_timeout", number, "", "", {}, 1e-3, kLongestTime},
    {"memory_mb", number, "1024", "", {}, 1, 1e7},
    {"processes", integer, "64", "", {}, 1, 1e5},
    {"output_mb", number, "256", "", {}, 1e-3, 1e6},
    {"build_network", boolean},
    {"read_paths", text},
    {"packages", text},
    {"options", text},
    {"deductions", text},
    {"cases", text},
};

const std::vector<OptionSpec> kCaseKeys = {
    {"points", number, "1", "", {}, 0, 1e6},
    {"partial", boolean},
    {"extra_credit", boolean},
    {"audit", boolean},
    {"hidden", choice, "false", "", {"false", "true", "after_due_date", "after_published"}},
    {"group", text},
    {"hint", text},
    {"output", text},
    {"options", text},
};

// A key given twice would silently lose its first value, which might be what hides a case.
Json parse_strictly(std::string_view document) {
  check_json_syntax(document);
  std::vector<std::set<std::string>> seen;
  return Json::parse(document, [&](int depth, Json::parse_event_t event, const Json& parsed) {
    if (depth > kDeepest) reject("no part of a suite is nested this deeply");
    if (event == Json::parse_event_t::object_start) seen.emplace_back();
    if (event == Json::parse_event_t::object_end) seen.pop_back();
    if (event == Json::parse_event_t::key &&
        !seen.back().insert(parsed.get<std::string>()).second) {
      reject("the key {} is given twice in one object", quoted_text(parsed.get<std::string>()));
    }
    return true;
  });
}

// Calls `visit(key, value)` for each member. An Error gets the member's place in front of its own.
template <class Visit>
void for_each_member(const Json& object, Visit&& visit) {
  if (!object.is_object()) reject("this must be an object, {{...}}, not {}", object.type_name());
  for (const auto& [key, value] : object.items()) {
    try {
      visit(key, value);
    } catch (Error& error) {
      error.place.pointer = (Pointer() / key).to_string() + error.place.pointer.value_or("");
      throw;
    }
  }
}

std::string string_of(const Json& value) {
  if (!value.is_string()) reject("this must be a string, not {}", value.type_name());
  std::string string = value.get<std::string>();
  if (string.find('\0') != std::string::npos) reject("this must not hold a null character");
  return string;
}

std::vector<std::string> strings_of(const Json& list) {
  if (!list.is_array()) reject("this must be a list of strings, not {}", list.type_name());
  std::vector<std::string> strings;
  for (const Json& item : list) strings.push_back(string_of(item));
  return strings;
}

// A value as it would be typed after a flag. A list, such as a colour, gets commas.
std::string as_typed(const Json& value) {
  if (!value.is_array()) return value.is_string() ? string_of(value) : value.dump();
  std::vector<std::string> items;
  for (const Json& item : value) items.push_back(as_typed(item));
  return fmt::to_string(fmt::join(items, ","));
}

void add_key(std::span<const OptionSpec> specs, const std::string& key, const Json& value,
             RawOptions& keys) {
  const OptionSpec& spec = find_option(specs, key, "key");
  if (value.is_null()) return;
  keys.emplace_back(key, spec.type == text || value.is_string() ? string_of(value) : value.dump());
  parse_option(spec, keys.back().second);
}

RawOptions options_of(const Json& object) {
  RawOptions options;
  for_each_member(object, [&](const std::string& name, const Json& value) {
    options.emplace_back(name, as_typed(value));
    parse_option(find_option(judging_options(), name), options.back().second);
    if (name == "allow") parse_mistakes(options.back().second);
  });
  return options;
}

std::map<Mistake, double> deductions_of(const Json& object) {
  static const OptionSpec share = {
      "a deduction, the share that is lost,", number, "", "", {}, 0, 1};
  std::map<Mistake, double> deductions;
  for_each_member(object, [&](const std::string& name, const Json& value) {
    for (const Mistake& mistake : parse_mistakes(name)) {
      deductions[mistake] = std::get<double>(parse_option(share, as_typed(value)));
    }
  });
  return deductions;
}

std::vector<std::string> packages_of(const Json& list) {
  std::vector<std::string> packages = strings_of(list);
  for (const std::string& name : packages) {
    if (name.empty() || name[0] == '-' ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789+-.:=~") != name.npos) {
      reject("{} is not the name of a package", quoted_text(name));
    }
  }
  return packages;
}

std::vector<CaseEntry> entries_of(const Json& object) {
  std::vector<CaseEntry> entries;
  for_each_member(object, [&](const std::string& pattern, const Json& members) {
    CaseEntry& entry = entries.emplace_back(pattern);
    for_each_member(members, [&](const std::string& key, const Json& value) {
      if (key == "options") {
        entry.options = options_of(value);
      } else {
        add_key(kCaseKeys, key, value, entry.keys);
      }
    });
  });
  return entries;
}

// A command that was pasted from a page or a word processor would fail for the whole class.
std::string command_of(const Options& keys, const std::string& key) {
  std::string command = keys.text(key);
  if (command.find("\u00a0") != std::string::npos) {
    throw Error(
        Fault::invalid,
        "this has a no-break space, which the shell does not take for a space; type it again",
        {.pointer = '/' + key});
  }
  return command;
}

void set_scalars(const Options& keys, SuiteConfig& config) {
  config.build = command_of(keys, "build");
  config.run = command_of(keys, "run");
  config.output = keys.text("output");
  config.run_limits = {.seconds = keys.number("timeout"),
                       .memory = std::int64_t(keys.number("memory_mb") * 0x1p20),
                       .processes = int(keys.integer("processes")),
                       .output = std::int64_t(keys.number("output_mb") * 0x1p20)};
  config.build_limits = config.run_limits;
  config.build_limits.seconds = keys.number("build_timeout");
  config.build_limits.network = keys.boolean("build_network");
  if (keys.given("total_timeout")) config.total_timeout = keys.number("total_timeout");
}

SuiteConfig config_of(const Json& document) {
  // First, since a later version's other keys would only confuse.
  if (document.contains("version") && document["version"].is_number() &&
      document["version"] > kVersion) {
    reject("this suite is of version {}, and this pgon reads version {}; use a newer pgon",
           document["version"].dump(), kVersion);
  }
  SuiteConfig config;
  RawOptions scalars;
  for_each_member(document, [&](const std::string& key, const Json& value) {
    if (key == "read_paths") {
      config.read_paths = strings_of(value);
    } else if (key == "packages") {
      config.packages = packages_of(value);
    } else if (key == "options") {
      config.options = options_of(value);
    } else if (key == "deductions") {
      config.deductions = deductions_of(value);
    } else if (key == "cases") {
      config.entries = entries_of(value);
    } else {
      add_key(kSuiteKeys, key, value, scalars);
    }
  });
  set_scalars(Options(kSuiteKeys, scalars), config);
  return config;
}

}  // namespace

bool CaseEntry::matches(const std::string& name) const {
  return pattern == name || fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

CaseRules SuiteConfig::rules_for(const std::string& name) const {
  RawOptions raw = {{"output", output}};
  RawOptions all_options = options;
  for (const bool exact : {false, true}) {
    for (const CaseEntry& entry : entries) {
      if ((entry.pattern == name) != exact || !entry.matches(name)) continue;
      raw.insert(raw.end(), entry.keys.begin(), entry.keys.end());
      all_options.insert(all_options.end(), entry.options.begin(), entry.options.end());
    }
  }
  const Options keys(kCaseKeys, raw);
  const auto& hidden_values = find_option(kCaseKeys, "hidden").choices;
  return {.points = round_points(keys.number("points")),
          .partial = keys.boolean("partial"),
          .extra_credit = keys.boolean("extra_credit"),
          .audit = keys.boolean("audit"),
          .hidden = Hidden(choose("hidden", keys.text("hidden"), hidden_values)),
          .group = keys.text("group"),
          .hint = keys.text("hint"),
          .output = keys.text("output"),
          .options = std::move(all_options)};
}

SuiteConfig parse_suite_config(std::string document, const std::string& source) {
  try {
    utf16_to_utf8(document);
    return config_of(parse_strictly(without_bom(document)));
  } catch (Error& error) {
    error.place.source = source;
    throw;
  }
}

}  // namespace pgon
