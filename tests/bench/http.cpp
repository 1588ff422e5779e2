#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "tests/bench/bench.h"
#include "tests/bench/workloads.h"
#include "tests/support/png.h"
#include "tests/support/server.h"
#include "tests/support/shell.h"

namespace pgon::bench {
namespace {

constexpr int kRounds = 5;

constexpr std::string_view kPostScript = R"(
wrk.method = "POST"
wrk.body = io.open("scene.json"):read("*a")
)";

double requests_per_second(const test::TestServer& server, std::string_view flags,
                           std::string_view path) {
  const test::ShellResult run = test::shell(
      fmt::format("wrk -t1 -c16 -d1s {} {}{}", flags, server.url(), path), server.folder());
  constexpr std::string_view kLabel = "Requests/sec:";
  const std::size_t rate = run.out.find(kLabel);
  if (rate == std::string::npos || run.out.find("Non-2xx") != std::string::npos ||
      run.out.find("Socket errors") != std::string::npos) {
    throw std::runtime_error("wrk failed: " + run.out + run.err);
  }
  return std::stod(run.out.substr(rate + kLabel.size()));
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

// The server has its default settings, so it logs every render and no /healthz.
void run_http() {
  print_header({"workload", "PNGs a second", "/healthz a second", "ratio"});
  if (!wanted("class")) return;
  const test::TestServer server;
  const Workload workload = make_workload("class");
  const std::string scene = to_json(workload);
  if (test::decode_png(server.post("/v1/render", scene).body).width != workload.width) {
    throw std::runtime_error("the server did not draw the scene");
  }
  test::write_file(server.folder() / "scene.json", scene);
  test::write_file(server.folder() / "post.lua", kPostScript);
  std::vector<double> renders;
  std::vector<double> probes;
  for (int round = 0; round < kRounds; ++round) {
    renders.push_back(requests_per_second(server, "-s post.lua", "/v1/render"));
    probes.push_back(requests_per_second(server, "", "/healthz"));
  }
  print_row({"class", figure(median(renders)), figure(median(probes)),
             at_least(median(renders) / median(probes), 0.35)});
}

void run_large_reply() {
  print_header({"workload", "MB", "HTTP, ms", "command, ms", "MB a second over HTTP"});
  if (!wanted("spans")) return;
  const test::TestServer server;
  test::write_file(server.folder() / "scene.json",
                   to_json(scatter(4096, 4096, 6000, 3, 4096, false)));
  const std::string fetch = fmt::format(
      "curl -qsf -o /dev/null -w %{{size_download}} --data-binary @scene.json {}/v1/spans",
      server.url());
  const double megabytes = std::stod(test::shell(fetch, server.folder()).out) / 1e6;
  const std::vector<double> times =
      race({[&] { run_or_throw(fetch, server.folder()); },
            [&] { run_or_throw("pgon spans scene.json >/dev/null", server.folder()); }});
  print_row({"spans", figure(megabytes), figure(times[0]), figure(times[1]),
             figure(1000 * megabytes / times[0])});
}

const Section kReply("reply", "a large JSON reply, to curl and from the command", run_large_reply);
const Section kHttp("http", "scene to PNG over HTTP under wrk, 16 connections", run_http);

}  // namespace
}  // namespace pgon::bench
