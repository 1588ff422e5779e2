#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/formats/options.h"

namespace pgon {

struct ArgumentSpec {
  std::string_view name;
  std::string_view help;
  bool required = true;
  bool repeated = false;  // only the last argument can be
};

// Flags under one heading of --help. The option called `output` is also -o.
struct FlagGroup {
  std::string_view title;
  std::span<const OptionSpec> flags;  // must outlive the command
  bool from_environment = false;      // PGON_MAX_BODY stands in for --max-body
};

// A command line, split up and checked against its Command.
struct Invocation {
  std::vector<std::string> arguments;
  // For each FlagGroup, its flags as typed, under their snake_case names and with any repeats.
  std::vector<RawOptions> groups;
  // All of them, with their defaults. Of repeats, the last counts.
  Options flags;
};

// A subcommand. One with a name of two words, such as "suite new", is nested under the first.
struct Command {
  std::string_view name;
  std::string_view summary;
  std::vector<ArgumentSpec> arguments;
  std::vector<FlagGroup> groups;
  // Returns the exit code. What it throws is printed, and the exit code is then kExitError.
  std::function<int(const Invocation&)> run;
};

}  // namespace pgon
