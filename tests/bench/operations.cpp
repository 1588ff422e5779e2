// What has no peer: each operation, format, view and visibility, as a user would wait for it.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "tests/bench/bench.h"
#include "tests/bench/workloads.h"
#include "tests/support/server.h"

namespace pgon::bench {
namespace {

struct Call {
  std::string_view operation, option, value;
};

constexpr auto kCalls = std::to_array<Call>({
    {"render", "format", "png"},
    {"render", "format", "ppm"},
    {"render", "format", "text"},
    {"render", "scale", "4"},
    {"render", "antialias", "4"},
    {"render", "view", "dots"},
    {"render", "view", "ids"},
    {"render", "view", "depth"},
    {"render", "visibility", "painter"},
    {"render", "visibility", "abuffer"},
    {"render", "variant", "inclusive-right"},
    {"spans", "visible", "false"},
    {"spans", "visible", "true"},
    {"coverage", "grid", "none"},
    {"coverage", "grid", "ids"},
    {"coverage", "grid", "fractions"},
    {"trace", "format", "json"},
    {"explain", "x", "25"},
});

void run_operations() {
  constexpr std::array<std::string_view, 3> kScenes{"class", "tangle", "soup"};
  std::vector<std::string> columns{"call"};
  const test::TestServer server;
  for (const std::string_view scene : kScenes) {
    test::write_file(server.folder() / scene, to_json(make_workload(scene)));
    columns.push_back(fmt::format("{}: curl", scene));
    columns.emplace_back("command");
  }
  print_header(columns);
  for (const Call& call : kCalls) {
    if (!wanted(call.operation)) continue;
    std::string query = fmt::format("{}={}", call.option, call.value);
    std::string flags = "--" + query;
    std::vector<std::string> cells{fmt::format("{} {}", call.operation, query)};
    if (call.operation == "explain") {
      query += "&y=25";
      flags += " --y=25";
    }
    for (const std::string_view scene : kScenes) {
      const std::string fetch =
          fmt::format("curl -qsSf -o /dev/null --data-binary @{} '{}/v1/{}?{}'", scene,
                      server.url(), call.operation, query);
      const std::string command =
          fmt::format("pgon {} {} {} >/dev/null", call.operation, scene, flags);
      const std::vector<double> times = race({[&] { run_or_throw(fetch, server.folder()); },
                                              [&] { run_or_throw(command, server.folder()); }});
      cells.insert(cells.end(), {figure(times[0]), figure(times[1])});
    }
    print_row(cells);
  }
}

const Section kOperations("operations", "through curl and as a command, processes included",
                          run_operations);

}  // namespace
}  // namespace pgon::bench
