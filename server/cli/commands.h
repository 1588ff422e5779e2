#pragma once

#include <vector>

#include "api/operations/operation.h"
#include "server/cli/command.h"

namespace pgon {

// The table of subcommands, in the order of `pgon --help`.
std::vector<Command> commands();

Command operation_command(const Operation& operation);
Command grade_command();
Command suite_new_command();
Command suite_check_command();
Command suite_pack_command();
Command suite_push_command();
Command serve_command();
Command bundle_command();

}  // namespace pgon
