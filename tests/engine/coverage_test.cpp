#include "engine/render/coverage.h"

#include <gtest/gtest.h>

#include "engine/scan/active_edge_table.h"
#include "engine/scan/parity_sweep.h"
#include "tests/engine/drawing.h"
#include "tests/oracle/scenes.h"

namespace pgon::test {
namespace {

// Spans and pixels take different ways through the engine, so both are compared.
void expect_exact_coverage(oracle::Scene scene) {
  Image expected(scene.width, scene.height, make_pixel(0, 0, 0));
  std::vector<SpanList> expected_spans;
  for (oracle::Polygon& polygon : scene.polygons) {
    expected_spans.push_back(oracle::spans(scene, polygon));
    const auto fifths = unsigned(expected_spans.size() % 6);
    polygon.color[0] = oracle::kOne * fifths / 5;
    for (const auto [y, begin, end] : expected_spans.back()) {
      std::fill(&expected.at(begin, y), &expected.at(end - 1, y) + 1,
                make_pixel(51 * fifths, 255, 255));
    }
  }
  const std::string json = oracle::to_json(scene);
  const DisplayList list = list_of(json);
  ASSERT_EQ(spans_of(list), expected_spans) << json;
  ASSERT_TRUE(image_of(list) == expected) << json;
}

// The parameter's bits choose the sample, the ties and the fill rule.
class EveryRule : public testing::TestWithParam<int> {
 protected:
  void compare_scenes(int scenes, int width, int height, int most_polygons) {
    oracle::SceneMaker maker(width * 16 + GetParam());
    for (int i = 0; i < scenes && !HasFailure(); ++i) {
      use_target_for(i);
      oracle::Scene scene = maker.canvas(width, height, GetParam());
      for (std::int64_t count = maker.between(1, most_polygons); count > 0; --count) {
        scene.polygons.push_back(maker.polygon(scene));
      }
      expect_exact_coverage(scene);
    }
  }
};

TEST_P(EveryRule, SmallScenesMatchTheOracle) {
  compare_scenes(400, 24, 24, 4);
}

TEST_P(EveryRule, WideAndTallScenesMatchTheOracle) {
  compare_scenes(12, 700, 12, 4);
  compare_scenes(12, 12, 700, 4);
  compare_scenes(4, 100, 100, 40);
}

// Small triangles are painted with 32-bit edge functions, up to a size that these straddle.
TEST_P(EveryRule, SmallTrianglesMatchTheOracle) {
  oracle::SceneMaker maker(GetParam());
  for (int i = 0; i < 12 && !HasFailure(); ++i) {
    use_target_for(i);
    oracle::Scene scene = maker.canvas(9, 9, GetParam());
    scene.width += 72;
    scene.height += 72;
    for (int count = 0; count < 8; ++count) scene.polygons.push_back(maker.small_triangle(scene));
    expect_exact_coverage(scene);
  }
}

// Heavy overdraw is painted from front to back.
TEST_P(EveryRule, DeepStacksMatchTheOracle) {
  oracle::SceneMaker maker(GetParam());
  for (int i = 0; i < 3; ++i) {
    use_target_for(GetParam() + i);
    oracle::Scene scene = maker.canvas(9, 9, GetParam());
    scene.width += 130;
    scene.height += 12;
    for (int count = 0; count < 30; ++count) scene.polygons.push_back(maker.polygon(scene));
    expect_exact_coverage(scene);
  }
}

TEST_P(EveryRule, TilingsHaveNoPixelTwiceAndNoGap) {
  oracle::SceneMaker maker(GetParam());
  for (int i = 0; i < 60; ++i) {
    use_target_for(i);
    oracle::Scene scene = maker.canvas(i % 10 == 0 ? 300 : 40, i % 10 == 1 ? 300 : 40, GetParam());
    scene.polygons = maker.tiling(scene);
    const std::string json = oracle::to_json(scene);
    const DisplayList list = list_of(json);

    Image owners(scene.width, scene.height, 0);
    for (const SpanList& spans : spans_of(list)) {
      for (const auto [y, begin, end] : spans) {
        for (int x = begin; x < end; ++x) ++owners.at(x, y);
      }
    }
    ASSERT_TRUE(owners == Image(scene.width, scene.height, 1)) << json;
    ASSERT_TRUE(image_of(list) == Image(scene.width, scene.height, ~0U)) << json;
    Job job;
    const Coverage coverage = measure_coverage(list, CoverageGrid::none, job);
    ASSERT_EQ(coverage.covered, scene.width * scene.height);
    ASSERT_EQ(coverage.overlapped, 0);
  }
}

INSTANTIATE_TEST_SUITE_P(Coverage, EveryRule, testing::Range(0, 16));

TEST(Sweeps, ParityAndTheActiveEdgeTableAgree) {
  const Job job;
  ParitySweep parity;
  ActiveEdgeTable table;
  oracle::SceneMaker maker(1);
  int compared = 0;
  for (int i = 0; i < 4000; ++i) {
    use_target_for(i);
    oracle::Scene scene = maker.canvas(400, kMaxSweepRows, i % 8);
    scene.polygons = {maker.polygon(scene)};
    const DisplayList list = list_of(oracle::to_json(scene));
    if (list.items[0].bounds.empty()) continue;
    const Outline outline{list, list.items[0], list.items[0].bounds.rows};

    std::vector<Span> by_parity;
    for_each_span(parity.sweep(outline, job), [&](Span span) { by_parity.push_back(span); });
    for (const auto order : {ActiveEdgeTable::Order::by_column, ActiveEdgeTable::Order::exact}) {
      std::vector<Span> by_table;
      table.start(outline, order, job);
      while (table.advance()) table.for_each_span([&](Span span) { by_table.push_back(span); });
      ASSERT_EQ(by_parity, by_table) << oracle::to_json(scene);
    }
    compared += by_parity.empty() ? 0 : 1;
  }
  EXPECT_GT(compared, 2000);
}

}  // namespace
}  // namespace pgon::test
