#include <algorithm>
#include <cstdio>

#include "api/operations/problem.h"
#include "server/cli/commands.h"
#include "server/cli/data_folder.h"
#include "server/cli/resource_flags.h"
#include "server/http/listener.h"
#include "server/http/log.h"
#include "server/http/routes.h"
#include "server/http/service.h"
#include "server/http/suite_routes.h"

namespace pgon {
namespace {

const std::vector<OptionSpec>& serve_flags() {
  using enum OptionType;
  static const std::vector<OptionSpec> specs = {
      {"host", text, "127.0.0.1", "Address to listen on; 0.0.0.0 is every one"},
      {"port", integer, "8080", "Port to listen on; 0 picks a free one", {}, 0, 65535},
      {"max_connections", integer, "4096", "Open connections; more wait their turn", {}, 1, 1e6},
      {"client_timeout", number, "10", "Seconds that a client may stall", {}, 1e-3, 1e5},
      {"log_level", choice, "info", "What to log", {"debug", "info", "warning", "error", "off"}},
      {"log_format", choice, "text", "How to log", {"text", "json"}},
  };
  return specs;
}

// Half of the descriptors are left for the files that requests open.
int most_connections(const Options& flags) {
  return int(std::min<rlim_t>(flags.integer("max_connections"), allow_many_descriptors() / 2));
}

// Rendering needs no data folder, so a default one that cannot be made is no reason to stop.
Token server_token(const Options& flags, Log& log) {
  if (Token token = token_from_environment(); !token.secret().empty()) return token;
  try {
    return Token::of_folder(data_folder_from(flags), true);
  } catch (const std::exception& exception) {
    if (flags.given("data")) throw;
    log.info(fmt::format("there is no token, so no suite can be stored; see --data ({})",
                         command_message(to_error(exception))));
    return {};
  }
}

int serve(const Invocation& call) {
  const Options& flags = call.flags;
  // First, because it blocks the stop signals and every later thread must inherit that.
  Listener listener(flags.text("host"), int(flags.integer("port")));
  Log log(flags.text("log_level"), flags.text("log_format") == "json");
  Resources resources(limits_from(flags), threads_from(flags), memory_from(flags));
  Store store(data_folder_from(flags));
  const Token token = server_token(flags, log);
  Service service(resources, log);

  Router& router = service.router();
  add_operation_routes(router, stored_cases(store, token));
  add_suite_routes(router, store, token);
  add_openapi_route(router);
  add_playground_routes(router);

  fmt::print("pgon listening on {}\n", listener.url());
  std::fflush(stdout);
  log.info(fmt::format("pgon {} is serving on {} with {} render threads and {} MiB for requests",
                       PGON_VERSION, listener.url(), resources.pool.threads(),
                       resources.memory.capacity() >> 20));
  listener.run(service, most_connections(flags), Seconds(flags.number("client_timeout")));
  log.info("stopped");
  return 0;
}

}  // namespace

Command serve_command() {
  return {"serve",
          "Serve every operation over HTTP",
          {},
          {{"Options", serve_flags(), true}, data_flags(), resource_flags()},
          serve};
}

}  // namespace pgon
