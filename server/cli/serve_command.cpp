#include <algorithm>
#include <cstdio>

#include "server/cli/commands.h"
#include "server/cli/resource_flags.h"
#include "server/http/listener.h"
#include "server/http/log.h"
#include "server/http/routes.h"
#include "server/http/service.h"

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

int serve(const Invocation& call) {
  const Options& flags = call.flags;
  // First, because it blocks the stop signals and every later thread must inherit that.
  Listener listener(flags.text("host"), int(flags.integer("port")));
  Log log(flags.text("log_level"), flags.text("log_format") == "json");
  Resources resources(limits_from(flags), threads_from(flags), memory_from(flags));
  Service service(resources, log);

  Router& router = service.router();
  add_operation_routes(router, {});
  add_openapi_route(router);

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
          {{"Options", serve_flags(), true}, resource_flags()},
          serve};
}

}  // namespace pgon
