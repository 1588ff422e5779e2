#pragma once

#include <vector>

#include "api/operations/operation.h"
#include "server/cli/command.h"

namespace pgon {

// The table of subcommands, in the order of `pgon --help`.
std::vector<Command> commands();

Command operation_command(const Operation& operation);
Command serve_command();
Command bundle_command();

}  // namespace pgon
