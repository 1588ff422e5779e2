#include "server/cli/commands.h"

namespace pgon {

std::vector<Command> commands() {
  std::vector<Command> table;
  for (const Operation& operation : operations()) table.push_back(operation_command(operation));
  table.push_back(serve_command());
  table.push_back(bundle_command());
  return table;
}

}  // namespace pgon
