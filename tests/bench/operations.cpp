// What has no peer: each operation, format, view and visibility, as a user would wait for it.

#include <fmt/core.h>

#include <array>

#include "tests/bench/bench.h"
#include "tests/bench/calls.h"
#include "tests/bench/workloads.h"

namespace pgon::bench {
namespace {

struct Row {
  std::string_view operation, option, value;
};

constexpr auto kRows = std::to_array<Row>({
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
    {"describe", "sample", "center"},
    {"audit", "format", "json"},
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
  for (const auto& [operation, option, value] : kRows) {
    if (!wanted(operation)) continue;
    std::vector<std::string> cells{fmt::format("{} {}={}", operation, option, value)};
    RawOptions options{{std::string(option), std::string(value)}};
    if (operation == "explain") options.emplace_back("y", "25");
    for (const std::string_view scene : kScenes) {
      add_times({std::string(operation), {std::string(scene)}, options}, server, cells);
    }
    print_row(cells);
  }
}

void run_start() {
  print_header({"workload", "pgon render, ms", "a program that does nothing, ms"});
  if (!wanted("class")) return;
  constexpr int kRuns = 50;
  const test::TempDir folder;
  test::write_file(folder / "scene.json", to_json(make_workload("class")));
  const auto repeated = [&](std::string_view command) {
    return [&, loop = fmt::format("set -e; for i in $(seq {}); do {}; done", kRuns, command)] {
      run_or_throw(loop, folder.path());
    };
  };
  const std::vector<double> times =
      race({repeated("pgon render scene.json >/dev/null"), repeated("/bin/true")});
  print_row({"class", figure(times[0] / kRuns), figure(times[1] / kRuns)});
}

const Section kStart("start", "a whole process on a small scene", run_start);
const Section kOperations("operations", "through curl and as a command, processes included",
                          run_operations);

}  // namespace
}  // namespace pgon::bench
