#include "server/allocator.h"
#include "server/cli/command_line.h"
#include "server/cli/commands.h"
#include "server/late_tls.h"

int main(int argc, char** argv) {
  pgon::tune_allocator();
  pgon::allow_tls();
  return pgon::run_command_line(pgon::commands(), {argv + 1, argv + argc});
}
