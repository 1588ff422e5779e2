#include "server/cli/command_line.h"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cstdio>

#include "api/formats/text.h"
#include "api/operations/problem.h"

namespace pgon {
namespace {

using Words = std::vector<std::string>;

bool asks_for_help(std::string_view word) {
  return word == "--help" || word == "-h" || word == "help";
}

std::string flag_name(std::string_view option) {
  std::string name = fmt::format("--{}", option);
  std::ranges::replace(name, '_', '-');
  return name;
}

std::string upper_case(std::string_view name) {
  std::string text(name);
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::toupper(c); });
  return text;
}

std::string value_name(const OptionSpec& spec) {
  switch (spec.type) {
    case OptionType::integer: return "N";
    case OptionType::number: return "NUMBER";
    case OptionType::color: return "COLOR";
    case OptionType::choice: return fmt::to_string(fmt::join(spec.choices, "|"));
    default: return spec.name == "output" ? "FILE" : "VALUE";
  }
}

std::string flag_help(const OptionSpec& spec) {
  const auto fallback = spec.command_fallback.empty() ? spec.fallback : spec.command_fallback;
  if (fallback.empty() || spec.type == OptionType::boolean) return std::string(spec.help);
  if (spec.terminal_fallback.empty()) return fmt::format("{} [{}]", spec.help, fallback);
  return fmt::format("{} [{}; at a terminal, {}]", spec.help, fallback, spec.terminal_fallback);
}

// CLI11's parser and help for one command. The others are never set up.
class Parser {
 public:
  explicit Parser(const Command& command)
      : command_(command),
        app_(std::string(command.summary), fmt::format("pgon {}", command.name)) {
    app_.allow_extras();
    app_.get_formatter()->column_width(34);
    for (const ArgumentSpec& spec : command.arguments) {
      CLI::Option* argument = app_.add_option(upper_case(spec.name))->type_name("");
      argument->description(std::string(spec.help));
      if (spec.repeated) argument->expected(1, -1)->allow_extra_args();
    }
    for (const FlagGroup& group : command.groups) {
      for (const OptionSpec& spec : group.flags) add_flag(spec, group);
    }
  }

  int run(const Words& words) {
    try {
      app_.parse(reversed_for_cli11(words));
    } catch (const CLI::CallForHelp&) {
      std::fputs(app_.help().c_str(), stdout);
      return 0;
    } catch (const CLI::ParseError& error) {
      reject("{}; see pgon {} --help", error.what(), command_.name);
    }
    reject_extras();
    std::vector<RawOptions> groups;
    RawOptions all;
    for (const FlagGroup& group : command_.groups) {
      groups.push_back(given_flags(group));
      all.insert(all.end(), groups.back().begin(), groups.back().end());
    }
    return command_.run({arguments(), std::move(groups), Options(specs_, all)});
  }

 private:
  void add_flag(const OptionSpec& spec, const FlagGroup& group) {
    specs_.push_back(spec);
    names_.push_back(flag_name(spec.name));
    const std::string names = spec.name == "output" ? "-o," + names_.back() : names_.back();
    CLI::Option* flag = spec.type == OptionType::boolean
                            ? app_.add_flag(names)
                            : app_.add_option(names)->type_name(value_name(spec));
    flag->description(flag_help(spec))->group(std::string(group.title))->take_all();
    if (group.from_environment) flag->envname("PGON_" + upper_case(spec.name));
  }

  // `--visible true` is how a query's `visible=true` gets typed, so it is joined into one word.
  Words reversed_for_cli11(const Words& words) const {
    Words result;
    for (const std::string& word : words) {
      if ((word == "true" || word == "false") && !result.empty() && is_switch(result.back())) {
        result.back() += "=" + word;
      } else {
        result.push_back(word);
      }
    }
    std::ranges::reverse(result);
    return result;
  }

  bool is_switch(const std::string& word) const {
    const auto name = std::ranges::find(names_, word);
    return name != names_.end() && specs_[name - names_.begin()].type == OptionType::boolean;
  }

  void reject_extras() const {
    Words extras = app_.remaining();
    std::erase(extras, "--");
    for (const std::string& word : extras) {
      if (word.size() < 2 || word[0] != '-') continue;
      const std::vector<std::string_view> known(names_.begin(), names_.end());
      reject_unknown("flag", word.substr(0, word.find('=')), known);
    }
    if (extras.empty()) return;
    reject("unexpected argument {}; see pgon {} --help", quoted_text(extras[0]), command_.name);
  }

  Words arguments() const {
    Words words;
    for (const ArgumentSpec& spec : command_.arguments) {
      const Words& given = app_.get_option(upper_case(spec.name))->results();
      if (given.empty() && spec.required) {
        reject("{} is missing; see pgon {} --help", upper_case(spec.name), command_.name);
      }
      words.insert(words.end(), given.begin(), given.end());
    }
    return words;
  }

  RawOptions given_flags(const FlagGroup& group) const {
    RawOptions given;
    for (const OptionSpec& spec : group.flags) {
      for (const std::string& value : app_.get_option(flag_name(spec.name))->results()) {
        given.emplace_back(spec.name, value);
      }
    }
    return given;
  }

  const Command& command_;
  CLI::App app_;
  std::vector<OptionSpec> specs_;
  Words names_;  // of the flags, in step with `specs_`
};

void list_commands(std::span<const Command> commands, std::string_view prefix, std::FILE* out) {
  fmt::print(out,
             "pgon rasterizes polygon scenes exactly and grades other rasterizers.\n\n"
             "Usage: pgon COMMAND [FLAG...] [FILE...]\n\nCommands:\n");
  for (const Command& command : commands) {
    if (command.name.starts_with(prefix)) {
      fmt::print(out, "  {:<13}{}\n", command.name, command.summary);
    }
  }
  fmt::print(
      out,
      "\n`pgon COMMAND --help` lists a command's flags; `pgon --version` gives the version.\n"
      "Example: pgon render scene.pgon --width 640 --height 480 -o out.png\n");
}

// Follows `words` down to a command. `prefix` is its name so far: nothing, or a word and a space.
int dispatch(std::span<const Command> commands, const std::string& prefix, Words words) {
  if (words.empty() || asks_for_help(words[0])) {
    list_commands(commands, prefix, words.empty() ? stderr : stdout);
    return words.empty() ? kExitError : 0;
  }
  const std::string word = words[0];
  words.erase(words.begin());
  std::vector<std::string_view> known;
  for (const Command& command : commands) {
    if (!command.name.starts_with(prefix)) continue;
    const std::string_view rest = command.name.substr(prefix.size());
    if (rest == word) return Parser(command).run(words);
    if (rest.starts_with(word + ' ')) return dispatch(commands, prefix + word + ' ', words);
    const std::string_view next = rest.substr(0, rest.find(' '));
    if (known.empty() || known.back() != next) known.push_back(next);
  }
  reject_unknown("command", word, known);
}

}  // namespace

int run_command_line(std::span<const Command> commands, Words words) {
  try {
    if (words.size() == 1 && words[0] == "--version") {
      fmt::print("pgon {}\n", PGON_VERSION);
      return 0;
    }
    // `pgon help render` is `pgon render --help`.
    if (words.size() > 1 && asks_for_help(words[0])) {
      words.erase(words.begin());
      words.emplace_back("--help");
    }
    return dispatch(commands, "", std::move(words));
  } catch (const std::exception& exception) {
    fmt::print(stderr, "{}\n", command_message(to_error(exception)));
    return kExitError;
  }
}

}  // namespace pgon
