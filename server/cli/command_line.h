#pragma once

#include <span>
#include <string>
#include <vector>

#include "server/cli/command.h"

namespace pgon {

// Runs the command that `words` name, or prints help or an error. Returns the exit code.
int run_command_line(std::span<const Command> commands, std::vector<std::string> words);

}  // namespace pgon
