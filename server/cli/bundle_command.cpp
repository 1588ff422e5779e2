#include "server/cli/commands.h"
#include "server/system/bundle.h"

namespace pgon {

Command bundle_command() {
  return {"bundle",
          "Copy pgon and its libraries into a folder that runs on any Linux",
          {{"folder", "A new or empty folder; FOLDER/pgon is then the command"}},
          {},
          [](const Invocation& call) {
            write_folder(call.arguments[0], own_bundle());
            return 0;
          }};
}

}  // namespace pgon
