// The audit against its definition, with the oracle's picture of the probes.

#include <fmt/format.h>

#include <bitset>
#include <nlohmann/json.hpp>

#include "tests/judge/asking.h"
#include "tests/oracle/scenes.h"

namespace pgon::test {
namespace {

using Probes = std::bitset<256>;
using Pixels = std::vector<std::pair<int, int>>;

// For each pixel, row by row.
std::vector<Probes> probes_of(oracle::Scene scene, oracle::Polygon polygon) {
  const int width = scene.width;
  std::vector<Probes> probes(std::size_t(width) * scene.height);
  scene.width *= 16;
  scene.height *= 16;
  scene.center = false;
  for (auto& contour : polygon.contours) {
    for (oracle::Vertex& vertex : contour) vertex = {16 * vertex.x, 16 * vertex.y};
  }
  for (const auto [y, begin, end] : oracle::spans(scene, polygon)) {
    for (int x = begin; x < end; ++x) probes[y / 16 * width + x / 16].set(y % 16 * 16 + x % 16);
  }
  return probes;
}

Pixels pixels_of(const nlohmann::json& breaches) {
  Pixels pixels;
  for (const auto& breach : breaches) pixels.emplace_back(breach["y"], breach["x"]);
  return pixels;
}

// A program that gives each shape most of the pixels that it reaches, and a few others.
struct Sloppy {
  Sloppy(const oracle::Scene& scene, oracle::SceneMaker& maker)
      : covered(std::size_t(scene.width) * scene.height), given(covered.size()) {
    for (const oracle::Polygon& polygon : scene.polygons) {
      plots += "polygon\n";
      const std::vector<Probes> probes = probes_of(scene, polygon);
      for (std::size_t i = 0; i < probes.size(); ++i) {
        covered[i] |= probes[i];
        if (probes[i].any() ? maker.one_in(3) : !maker.one_in(200)) continue;
        given[i].push_back(probes[i]);
        plots += fmt::format("{} {}\n", i % scene.width, i / scene.width);
      }
    }
  }

  bool is_twice(std::size_t pixel) const {
    for (std::size_t a = 0; a < given[pixel].size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        if ((given[pixel][a] & given[pixel][b]).none()) return true;
      }
    }
    return false;
  }

  std::string plots;
  std::vector<Probes> covered;
  std::vector<std::vector<Probes>> given;
};

TEST(Audit, FindsTheGapsAndDoublesThatTheProbesDefine) {
  for (int seed = 0; seed < 48; ++seed) {
    oracle::SceneMaker maker(seed);
    oracle::Scene scene = maker.canvas(9, 7, seed);
    if (seed % 3 == 0) scene.polygons = maker.tiling(scene);
    while (scene.polygons.size() < 3) scene.polygons.push_back(maker.polygon(scene));
    const Sloppy program(scene, maker);
    Pixels gaps;
    Pixels twice;
    for (int i = 0; i < scene.width * scene.height; ++i) {
      const std::pair pixel(i / scene.width, i % scene.width);
      if (program.covered[i].all() && program.given[i].empty()) gaps.push_back(pixel);
      if (program.is_twice(i)) twice.push_back(pixel);
    }
    const auto reply = nlohmann::json::parse(ask("audit", {oracle::to_json(scene), program.plots}));
    EXPECT_EQ(pixels_of(reply["gaps"]), gaps) << seed;
    EXPECT_EQ(pixels_of(reply["twice"]), twice) << seed;
  }
}

}  // namespace
}  // namespace pgon::test
