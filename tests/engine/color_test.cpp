#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "engine/render/coverage.h"
#include "tests/engine/drawing.h"
#include "tests/oracle/scenes.h"

namespace pgon::test {
namespace {

using Paint = oracle::SceneMaker::Paint;

oracle::Scene painted_scene(oracle::SceneMaker& maker, int width, int height, int polygons,
                            const Paint& paint) {
  oracle::Scene scene = maker.canvas(width, height, int(maker.between(0, 15)));
  scene.by_depth = paint.depth;
  scene.background = maker.color(maker.one_in(3));
  for (int i = 0; i < polygons; ++i) {
    maker.decorate(scene.polygons.emplace_back(maker.polygon(scene)), paint);
  }
  return scene;
}

// Adds to `judged` the number of painted pixels for which the rules give one answer.
void expect_right_colors(const oracle::Scene& scene, int& judged) {
  const std::string json = oracle::to_json(scene);
  const DisplayList list = list_of(json);
  const Image image = image_of(list);
  Job job;
  const Coverage ids = measure_coverage(list, CoverageGrid::ids, job);
  const auto expected = oracle::picture(scene);
  for (std::size_t i = 0; i < expected.size(); ++i) {
    if (!expected[i]) continue;
    const auto place = [&] {
      return fmt::format("({}, {}) of {}", i % scene.width, i / scene.width, json);
    };
    ASSERT_EQ(ids.grid[i], expected[i]->front) << place();
    for (int channel = 0; channel < 4; ++channel) {
      ASSERT_NEAR(channel_of(image.pixels[i], channel), expected[i]->levels[channel],
                  expected[i]->tolerance)
          << "channel " << channel << " at " << place();
    }
    judged += expected[i]->front >= 0 ? 1 : 0;
  }
}

// The parameter's bits allow vertex colours, depth, translucency and perspective.
class EveryPaint : public testing::TestWithParam<int> {
 protected:
  static Paint paint() {
    const int bits = GetParam();
    return {.vertex_colors = (bits & 1) != 0,
            .perspective = (bits & 8) != 0,
            .depth = (bits & 2) != 0,
            .translucent = (bits & 4) != 0};
  }
};

TEST_P(EveryPaint, ColorsMatchTheOracle) {
  oracle::SceneMaker maker(GetParam());
  int judged = 0;
  for (int i = 0; i < 200 && !HasFailure(); ++i) {
    use_target_for(i);
    const auto polygons = int(maker.between(1, 6));
    expect_right_colors(i % 20 == 0   ? painted_scene(maker, 600, 4, polygons, paint())
                        : i % 20 == 1 ? painted_scene(maker, 4, 400, polygons, paint())
                                      : painted_scene(maker, 20, 20, polygons, paint()),
                        judged);
  }
  EXPECT_GT(judged, 5000);
}

TEST_P(EveryPaint, DeepStacksMatchTheOracle) {
  oracle::SceneMaker maker(GetParam());
  int judged = 0;
  for (int i = 0; i < (paint().depth && paint().translucent ? 6 : 4) && !HasFailure(); ++i) {
    use_target_for(i);
    expect_right_colors(painted_scene(maker, 20, i < 4 ? 5 : 2, 40 << i, paint()), judged);
  }
  EXPECT_GT(judged, 0);
}

TEST_P(EveryPaint, SmallTrianglesMatchTheOracle) {
  oracle::SceneMaker maker(GetParam());
  int judged = 0;
  for (int i = 0; i < 9 && !HasFailure(); ++i) {
    use_target_for(i);
    oracle::Scene scene = painted_scene(maker, 9, 9, 0, paint());
    scene.width += 72;
    scene.height += 72;
    for (int count = 0; count < 12; ++count) {
      maker.decorate(scene.polygons.emplace_back(maker.small_triangle(scene)), paint());
    }
    expect_right_colors(scene, judged);
  }
  EXPECT_GT(judged, 5000);
}

TEST_P(EveryPaint, QuadrilateralsMatchTheOracle) {
  oracle::SceneMaker maker(GetParam());
  int judged = 0;
  for (int i = 0; i < 150 && !HasFailure(); ++i) {
    use_target_for(i);
    oracle::Scene scene = painted_scene(maker, 20, i % 25 == 0 ? 300 : 20, 0, paint());
    while (scene.polygons.size() < 2) {
      oracle::Polygon polygon = maker.polygon(scene);
      if (polygon.contours.size() != 1 || polygon.contours[0].size() != 4) continue;
      maker.decorate(scene.polygons.emplace_back(std::move(polygon)), paint());
    }
    expect_right_colors(scene, judged);
  }
  EXPECT_GT(judged, 2000);
}

TEST_P(EveryPaint, ThreadsAndVectorTargetsChangeNothing) {
  oracle::SceneMaker maker(GetParam());
  for (int i = 0; i < 3; ++i) {
    oracle::Scene scene = painted_scene(maker, 500, 500, 150, paint());
    scene.width += 400;
    scene.height += 300;
    for (int count = 0; count < (i == 0 ? 12'000 : 0); ++count) {
      maker.decorate(scene.polygons.emplace_back(maker.small_triangle(scene)), paint());
    }
    const std::string json = oracle::to_json(scene);
    set_current_target(VectorTarget::baseline);
    const Image image = image_of(list_of(json));
    const std::vector<SpanList> spans = spans_of(list_of(json));
    int threads = 1 + i;
    for (const VectorTarget target : supported_targets()) {
      set_current_target(target);
      ThreadPool pool(++threads);
      const DisplayList list = list_of(json, &pool);
      EXPECT_TRUE(image_of(list, &pool) == image) << name_of(target);
      EXPECT_TRUE(spans_of(list, &pool) == spans) << name_of(target);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Color, EveryPaint, testing::Values(0, 1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 15));

std::string square(std::string_view color, double opacity, double z) {
  return fmt::format(
      R"({{"points":[[0,0,{0}],[4,0,{0}],[4,4,{0}],[0,4,{0}]],"color":{1},"opacity":{2}}})", z,
      color, opacity);
}

Pixel pixel_of(std::string_view settings, const std::vector<std::string>& shapes) {
  return image_of(list_of(fmt::format(R"({{"width":4,"height":4,{}"shapes":[{}]}})", settings,
                                      fmt::join(shapes, ","))))
      .at(1, 1);
}

// From near to far green 0.8, red 0.3, blue 0.5 on white: 0.8 G + 0.06 R + 0.07 B + 0.07 white.
TEST(ABuffer, WorkedExampleComesOutInAllSixOrders) {
  std::vector layers{square("[0,1,0]", 0.8, 1), square("[1,0,0]", 0.3, 2),
                     square("[0,0,1]", 0.5, 3)};
  std::ranges::sort(layers);
  int orders = 0;
  do {
    EXPECT_EQ(pixel_of(R"("background":"#ffffff",)", layers), make_pixel(33, 222, 36));
    ++orders;
  } while (std::ranges::next_permutation(layers).found);
  EXPECT_EQ(orders, 6);
}

// 255 (1 - 0.99998^30000) is 115.05, though no single layer moves a byte.
TEST(Blending, ThirtyThousandFaintLayersAddUp) {
  const std::vector layers(30'000, square("[1,1,1]", 0.00002, 0));
  for (const char* const settings : {R"("visibility":"painter",)", R"("visibility":"abuffer",)"}) {
    EXPECT_NEAR(channel_of(pixel_of(settings, layers), 0), 115.05, 1) << settings;
  }
}

TEST(ZBuffer, TellsApartLevelShapesHoweverClose) {
  const std::string far = square("[0,0,1]", 1, 1e9);
  const std::string red = square("[1,0,0]", 1, 0.5);
  EXPECT_EQ(pixel_of("", {far, red, square("[0,1,0]", 1, 0.5 - 1e-12)}), make_pixel(0, 255, 0));
  EXPECT_EQ(pixel_of("", {far, red, square("[0,1,0]", 1, 0.5)}), make_pixel(255, 0, 0));
}

TEST(ZBuffer, TakesDepthsOfAnySize) {
  for (const double unit : {1e-300, 1e300}) {
    EXPECT_EQ(pixel_of("", {square("[1,0,0]", 1, unit), square("[0,1,0]", 1, -unit),
                            square("[0,0,1]", 1, 0)}),
              make_pixel(0, 255, 0));
  }
}

}  // namespace
}  // namespace pgon::test
