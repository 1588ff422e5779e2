#include "tests/bench/bench.h"
#include "tests/bench/engine.h"
#include "tests/bench/workloads.h"
#include "tests/support/files.h"

namespace pgon::bench {
namespace {

constexpr double kMiB = 1 << 20;

struct Footprint {
  double peak, reply;  // in MiB
};

// Of the whole command, on all cores.
Footprint footprint_of(const std::string& scene) {
  const test::TempDir folder;
  test::write_file(folder / "scene.json", scene);
  const std::string kib =
      run_or_throw("/usr/bin/time -f %M pgon render scene.json -o out.png", folder.path()).err;
  return {std::stod(kib) / 1024, double(std::filesystem::file_size(folder / "out.png")) / kMiB};
}

void compare(std::string_view name, Workload (*make)(int times)) {
  if (!wanted(name)) return;
  const std::string small = to_json(make(1));
  const std::string large = to_json(make(10));
  const std::vector<double> times =
      race({[&] { operate("render", {small}); }, [&] { operate("render", {large}); }});
  const double small_peak = footprint_of(small).peak;
  const double large_peak = footprint_of(large).peak;
  print_row({std::string(name), figure(times[0]), figure(times[1]),
             at_most(times[1] / times[0], 12), figure(small_peak), figure(large_peak),
             at_most(large_peak / small_peak, 12)});
}

void run_scaling() {
  print_header({"ten times the", "ms", "ms after", "time", "MiB", "MiB after", "memory"});
  compare("vertices", [](int times) { return islands(1, 200'000 * times); });
  compare("shapes", [](int times) { return scatter(1920, 1080, 40'000 * times, 3, 26, true); });
  compare("pixels", [](int times) {
    return times == 1 ? scatter(2000, 1000, 1000, 10, 300, false)
                      : scatter(6325, 3162, 1000, 10, 949, false);
  });
}

void run_memory() {
  print_header({"scene", "peak MiB", "the PNG's MiB", "the rest, against 128 MiB"});
  for (const bool shaded : {false, true}) {
    const char* const name = shaded ? "shaded" : "flat";
    if (!wanted(name)) continue;
    const auto [peak, reply] = footprint_of(to_json(scatter(8192, 8192, 1000, 3, 1500, shaded)));
    print_row({name, figure(peak), figure(reply), at_most((peak - reply) / 128, 1)});
  }
}

const Section kScaling("scaling", "scene text to PNG: time on one thread, and the command's memory",
                       run_scaling);
const Section kMemory("memory", "the command drawing 8192 x 8192 pixels to PNG", run_memory);

}  // namespace
}  // namespace pgon::bench
