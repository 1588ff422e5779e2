#include <algorithm>

#include "tests/bench/bench.h"
#include "tests/bench/engine.h"
#include "tests/bench/peers/peer.h"

namespace pgon::bench {
namespace {

// Prints one row, and returns the ratio to the fastest peer.
double race_peers(std::string_view name, const Workload& workload, double target) {
  const Scene scene = to_scene(workload);
  Image canvas;
  std::vector<std::function<void()>> contenders{[&] { fill(scene, canvas); }};
  std::vector<std::unique_ptr<Peer>> peers;
  for (const auto make : {make_llvmpipe, make_cairo, make_agg, make_libgd}) {
    // Its stencil method would paint the canvas once for each of the comb's teeth.
    if (make == make_llvmpipe && name == "comb") continue;
    Peer& peer = *peers.emplace_back(make(workload.width, workload.height));
    peer.load(workload);
    contenders.emplace_back([&peer] { peer.draw(); });
    if (workload.shaded) break;
  }
  const std::vector<double> times = race(contenders);
  for (const auto& peer : peers) check_drawn(name, *peer, canvas);

  std::vector<std::string> cells(6, "–");
  cells[0] = name;
  cells[1] = figure(times[0]);
  std::transform(times.begin() + 1, times.end(), &cells[name == "comb" ? 3 : 2], figure);
  const double ratio = *std::min_element(times.begin() + 1, times.end()) / times[0];
  cells.push_back(at_least(ratio, target));
  print_row(cells);
  return ratio;
}

void print_columns() {
  print_header({"workload", "pgon", "llvmpipe", "Cairo", "AGG", "libgd", "against the fastest"});
}

void run_fill() {
  print_columns();
  std::vector<double> ratios;
  for (const std::string_view name : kWorkloads) {
    if (wanted(name)) ratios.push_back(race_peers(name, make_workload(name), 2));
  }
  if (ratios.size() < kWorkloads.size()) return;
  print_row({"geometric mean", "", "", "", "", "", at_least(geometric_mean(ratios), 3)});
}

// These have no target; they show where to look next.
void run_awkward() {
  print_columns();
  for (const std::string_view name : kAwkwardWorkloads) {
    if (wanted(name)) race_peers(name, make_workload(name), 0);
  }
}

const Section kAwkward("awkward", "other scenes, parsed scene to pixels, one thread", run_awkward);
const Section kFill("fill", "parsed scene to pixels, one thread", run_fill);

}  // namespace
}  // namespace pgon::bench
