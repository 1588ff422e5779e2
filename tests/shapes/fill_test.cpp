// Patterns and seed fills.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include "tests/shapes/asking.h"
#include "tests/shapes/definitions.h"

namespace pgon::test {
namespace {

using oracle::PixelSet;

int greatest_difference(const Image& a, const Image& b) {
  int greatest = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    for (int channel = 0; channel < 4; ++channel) {
      greatest = std::max(
          greatest, std::abs(channel_of(a.pixels[i], channel) - channel_of(b.pixels[i], channel)));
    }
  }
  return greatest;
}

TEST(Pattern, TilesTheCanvasAndLeavesItsZerosUntouched) {
  for (int seed = 0; seed < 400; ++seed) {
    use_target_for(seed);
    oracle::SceneMaker maker(seed);
    oracle::Scene scene = maker.canvas(200, 30, seed);
    scene.by_depth = seed % 3 == 0;
    const oracle::SceneMaker::Paint paint{seed % 2 == 0, seed % 2 == 0, false, seed % 5 == 0};
    add_polygons(maker, scene, 2, paint);
    const Image before = image_of(list_of(oracle::to_json(scene)));
    add_polygons(maker, scene, 1, paint);
    std::string json = oracle::to_json(scene);
    Image expected = image_of(list_of(json));

    std::vector<std::string> rows(maker.between(1, 5));
    const std::size_t width = maker.one_in(3) ? maker.between(60, 130) : maker.between(1, 9);
    for (std::string& row : rows) {
      while (row.size() < width) row += maker.one_in(2) ? '1' : '0';
    }
    for (int y = 0; y < scene.height; ++y) {
      for (int x = 0; x < scene.width; ++x) {
        if (rows[y % rows.size()][x % width] == '0') expected.at(x, y) = before.at(x, y);
      }
    }
    json.insert(json.rfind('{') + 1,
                fmt::format(R"("pattern":["{}"],)", fmt::join(rows, R"(",")")));
    const int tolerance = paint.vertex_colors || paint.translucent ? 1 : 0;
    ASSERT_LE(greatest_difference(image_of(list_of(json)), expected), tolerance) << json;
  }
}

TEST(Pattern, ShowsInSpansAndKeepsItsCellsUnderAntialiasing) {
  const std::string shape = R"({"points":[[1,0],[7,0],[7,2],[1,2]],"pattern":["110","011"]})";
  const DisplayList list = list_of(scene_of(shape));
  EXPECT_EQ(spans_of(list)[0], (SpanList{{0, 1, 2}, {0, 3, 5}, {0, 6, 7}, {1, 1, 3}, {1, 4, 6}}));
  EXPECT_TRUE(image_of(list_of(scene_of(shape, R"("antialias":3,)"))) == image_of(list));
}

// The textbook's fill, with a list in place of recursion.
template <class Accepts>
PixelSet spread(const Image& image, int x, int y, int connectivity, const Accepts& accepts) {
  std::vector<bool> seen(image.pixels.size());
  PixelSet reached;
  std::vector<std::pair<int, int>> waiting{{x, y}};
  while (!waiting.empty()) {
    std::tie(x, y) = waiting.back();
    waiting.pop_back();
    if (x < 0 || y < 0 || x >= image.width || y >= image.height) continue;
    if (seen[y * image.width + x] || !accepts(image.at(x, y))) continue;
    seen[y * image.width + x] = true;
    reached.emplace(y, x);
    waiting.insert(waiting.end(), {{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}});
    if (connectivity == 4) continue;
    waiting.insert(waiting.end(), {{x - 1, y - 1}, {x + 1, y - 1}, {x - 1, y + 1}, {x + 1, y + 1}});
  }
  return reached;
}

// Red lines and, by chance, a red maze.
std::string obstacles(oracle::SceneMaker& maker, const oracle::Scene& scene) {
  const std::vector<oracle::Point> points = random_points(maker, scene, int(maker.between(2, 12)));
  std::string json = fmt::format(R"({{"type":"polyline","color":"#ff0000","points":{}}})",
                                 oracle::text_of(points));
  if (!maker.one_in(4)) return json;
  std::vector<std::string> rows(13);
  for (std::string& row : rows) {
    while (row.size() < 17) row += maker.one_in(3) ? '1' : '0';
  }
  return json +
         fmt::format(R"(,{{"points":[[0,0],[999,0],[0,999]],"color":"#ff0000","pattern":["{}"]}})",
                     fmt::join(rows, R"(",")"));
}

TEST(SeedFill, ReachesTheConnectedPixelsOfThePictureSoFar) {
  for (int seed = 0; seed < 150; ++seed) {
    use_target_for(seed);
    oracle::SceneMaker maker(seed);
    oracle::Scene scene = maker.canvas(200, seed % 5 == 0 ? 330 : 40, seed);
    if (seed % 7 == 0) scene.width = 128;
    add_polygons(maker, scene, 2, {seed % 4 == 0, false, false, seed % 3 == 0});
    std::string shapes = obstacles(maker, scene);
    for (int fill = 0; fill < 3; ++fill) {
      Image expected = image_of(list_of(oracle::json_with(scene, shapes)));
      const int x = int(maker.between(0, scene.width - 1));
      const int y = int(maker.between(0, scene.height - 1));
      const int connectivity = maker.one_in(2) ? 4 : 8;
      const bool bounded = maker.one_in(2);
      const PixelSet reached = spread(expected, x, y, connectivity, [&](Pixel pixel) {
        return bounded ? pixel != kRedPixel : pixel == expected.at(x, y);
      });
      for (const auto& [row, column] : reached) expected.at(column, row) = make_pixel(0, fill, 255);
      shapes +=
          fmt::format(R"(,{{"type":{},"seed":[{},{}.5],"connectivity":{},"color":"#000{}ff"}})",
                      bounded ? R"("boundary-fill","boundary":"#ff0000")" : R"("flood-fill")", x, y,
                      connectivity, fill);
      const std::string json = oracle::json_with(scene, shapes);
      const DisplayList list = list_of(json);
      ASSERT_EQ(spans_of(list).back(), oracle::runs_of(reached)) << json;
      ASSERT_TRUE(image_of(list) == expected) << json;
      shapes += "," + obstacles(maker, scene);
    }
  }
}

TEST(SeedFill, LeaksThroughADiagonalOnlyWithEightNeighbours) {
  for (const char* type : {R"("flood-fill")", R"("boundary-fill","boundary":"#ff0000")"}) {
    for (const int connectivity : {4, 8}) {
      const Image image = image_of(list_of(scene_of(fmt::format(
          R"({{"points":[[25,5],[45,25],[25,45],[5,25]],"fill":false,"color":"#ff0000"}},
             {{"type":{},"seed":[25,25],"connectivity":{},"color":"#0000ff"}})",
          type, connectivity))));
      // The diamond's edges have 80 pixels, and there are 19^2 + 20^2 within them.
      EXPECT_EQ(std::ranges::count(image.pixels, kBluePixel), connectivity == 4 ? 761 : 2500 - 80);
    }
  }
}

TEST(SeedFill, MayHaveAPatternOrTheSeedsOwnColourOrMissTheCanvas) {
  const auto spans = spans_of(list_of(scene_of(
      R"({"type":"flood-fill","seed":[1,1],"color":"#000000"},
         {"type":"flood-fill","seed":[-1,0]},
         {"type":"boundary-fill","seed":[0,0],"boundary":"#000000"},
         {"type":"flood-fill","seed":[0,0],"pattern":["10","01"]})",
      R"("width":3,"height":2,)")));
  EXPECT_EQ(spans, (std::vector<SpanList>{
                       {{0, 0, 3}, {1, 0, 3}}, {}, {}, {{0, 0, 1}, {0, 2, 3}, {1, 1, 2}}}));
}

TEST(SeedFill, NeedsThePaintersAlgorithm) {
  const std::string scene =
      scene_of(R"({"points":[[0,0,1],[5,0,1],[0,5,1]]},{"type":"flood-fill","seed":[9,9]})");
  EXPECT_EQ(refusal("render", scene),
            "/shapes/1: a seed fill acts on the picture drawn so far, so it needs "
            "visibility=painter, which a scene with depths must ask for");
  EXPECT_EQ(refusal("render", scene, {{"visibility", "painter"}}), ": accepted");
}

}  // namespace
}  // namespace pgon::test
