// Edges that the parity sweep sets up a vector at a time, in doubles.

#include <gtest/gtest.h>

#include "tests/engine/drawing.h"
#include "tests/oracle/scenes.h"

namespace pgon::test {
namespace {

using oracle::kOne;
constexpr std::int64_t kFinest = kOne / 4'000'000;

void expect_oracles_spans(oracle::Scene scene, const std::vector<oracle::Vertex>& contour) {
  scene.polygons = {{{contour}}};
  const std::string json = oracle::to_json(scene);
  ASSERT_EQ(spans_of(list_of(json))[0], oracle::spans(scene, scene.polygons[0])) << json;
}

// An edge of 350 pixels is the longest. Each passes through a sample, or misses it by the least
// possible distance.
TEST(EdgeLanes, AreExactOnEitherSideOfTheirLimit) {
  oracle::SceneMaker maker(1);
  for (int i = 0; i < 600 && !HasFailure(); ++i) {
    use_target_for(i / 8);
    const oracle::Scene scene = maker.canvas(12, 12, i % 8);
    const auto half = [&] { return maker.between(695'000'000, 703'000'000) * kFinest; };
    std::vector<oracle::Vertex> contour;
    for (int edge = 0; edge < 3; ++edge) {
      const std::int64_t x = maker.between(0, 2 * scene.width) * kOne / 2;
      const std::int64_t y = maker.between(0, 2 * scene.height) * kOne / 2;
      const std::int64_t dx = edge == 1 ? -half() : half();
      const std::int64_t dy = half();
      contour.push_back({x + dx + maker.between(-1, 1) * kFinest, y + dy});
      contour.push_back({x - dx, y - dy + maker.between(-1, 1) * kFinest});
    }
    expect_oracles_spans(scene, contour);
  }
}

// Steps of up to two pixels, down through several bands and back, on the lattice of the samples.
TEST(EdgeLanes, AreExactOnALongOutlineOfShortEdges) {
  oracle::SceneMaker maker(2);
  for (int i = 0; i < 16 && !HasFailure(); ++i) {
    use_target_for(i / 4);
    oracle::Scene scene = maker.canvas(6, 6, i % 8);
    scene.height += 300;
    std::vector<oracle::Vertex> contour;
    std::int64_t y = -kOne;
    for (int step = 0; step < 1300; ++step) {
      y += (step < 650 ? 1 : -1) * maker.between(-2, 4) * kOne / 2;
      contour.push_back({maker.between(-2, 2 * scene.width + 2) * kOne / 2, y});
    }
    expect_oracles_spans(scene, contour);
  }
}

}  // namespace
}  // namespace pgon::test
