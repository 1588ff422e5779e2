#include "server/cli/commands.h"

namespace pgon {

std::vector<Command> commands() {
  std::vector<Command> table;
  for (const Operation& operation : operations()) table.push_back(operation_command(operation));
  for (const auto make : {grade_command, suite_new_command, suite_check_command, suite_pack_command,
                          suite_push_command, serve_command, bundle_command}) {
    table.push_back(make());
  }
  return table;
}

}  // namespace pgon
