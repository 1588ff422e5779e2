#include <fmt/format.h>
#include <gtest/gtest.h>

#include "engine/core/error.h"
#include "tests/engine/drawing.h"
#include "tests/solids/world.h"
#include "tests/support/colors.h"

namespace pgon::test {
namespace {

// Each plank's far end lies under the next one's near end.
constexpr const char* kCycle = R"(
    {"color": "#ff0000", "points": [[3, 33, 0], [47, 33, 1], [47, 39, 1], [3, 39, 0]]},
    {"color": "#00ff00", "points": [[40, 45, 0], [18, 7, 1], [23, 4, 1], [45, 42, 0]]},
    {"color": "#0000ff", "points": [[32, 7, 0], [10, 45, 1], [5, 42, 1], [27, 4, 0]]})";

// They meet in the line x = 20.5.
constexpr const char* kPiercing = R"(
    {"color": "#ff0000", "points": [[0, 0, 0], [41, 0, 1], [41, 30, 1], [0, 30, 0]]},
    {"color": "#00ff00", "points": [[10, 10, 0.5], [45, 10, 0.5], [45, 40, 0.5], [10, 40, 0.5]]})";

std::string under(const char* visibility) {
  return fmt::format(R"("visibility":"{}",)", visibility);
}

DisplayList list_under(const char* visibility, const std::string& shapes) {
  return list_of(fmt::format(R"({{{}"shapes":[{}]}})", under(visibility), shapes));
}

// By more than the two ways of rounding allow.
bool differ(Pixel a, Pixel b) {
  return std::ranges::any_of(std::array{0, 1, 2, 3}, [&](int channel) {
    return std::abs(channel_of(a, channel) - channel_of(b, channel)) > 1;
  });
}

TEST(DepthSort, SplitsThreePolygonsThatOverlapInACycle) {
  const DisplayList list = list_under("depth-sort", kCycle);
  const Image image = image_of(list);
  EXPECT_EQ(image.at(12, 36), kRedPixel);
  EXPECT_EQ(image.at(38, 36), kGreenPixel);
  EXPECT_EQ(image.at(25, 13), kBluePixel);
  EXPECT_TRUE(image == image_of(list_under("zbuffer", kCycle)));
  EXPECT_EQ(list.sorted->list.visibility, Visibility::painter);
  EXPECT_GT(list.sorted->list.items.size(), 3);
}

TEST(DepthSort, SplitsOneOfTwoPolygonsThatPierceEachOther) {
  const DisplayList list = list_under("depth-sort", kPiercing);
  const Image image = image_of(list);
  EXPECT_EQ(image.at(20, 20), kRedPixel);
  EXPECT_EQ(image.at(21, 20), kGreenPixel);
  EXPECT_TRUE(image == image_of(list_under("zbuffer", kPiercing)));
  EXPECT_EQ(list.sorted->list.items.size(), 3);
}

TEST(DepthSort, KeepsTheEarlierShapeInFrontAtEqualDepth) {
  for (const double far : {0.25, 0.75}) {
    const std::string square =
        fmt::format(R"("points": [[0, 0, 0.25], [9, 0, {0}], [9, 9, {0}], [0, 9, 0.25]])", far);
    const std::string shapes =
        fmt::format(R"({{"color": "#ff0000", {0}}}, {{"color": "#00ff00", {0}}})", square);
    EXPECT_EQ(image_of(list_under("depth-sort", shapes)).at(4, 4), kRedPixel) << far;
  }
}

// Translucent pieces would also show a crack or an overlap along a cut.
TEST(DepthSort, MatchesTheDepthBuffersOnSeededScenes) {
  std::size_t halves = 0;
  for (int seed = 0; seed < 240; ++seed) {
    Dice dice(seed);
    const Model model =
        seed % 8 < 2 ? globe(6, 9, 0.4, dice) : scattered_triangles(3 + dice.below(40), dice);
    Viewpoint view = random_viewpoint(dice);
    view.width = 96;
    view.height = 72;
    const bool translucent = seed % 2 == 1;
    const std::string mesh = model.json(translucent ? R"("opacity":0.5,)" : "");
    const DisplayList list = list_of(view.scene(mesh, under("depth-sort")));
    halves += list.sorted->list.trims.size();
    const Image sorted = image_of(list);
    const Image buffered = image_of(list_of(view.scene(mesh)));
    for (int pixel = 0; pixel < view.width * view.height; ++pixel) {
      if (!differ(sorted.pixels[pixel], buffered.pixels[pixel])) continue;
      const int x = pixel % view.width;
      const int y = pixel / view.width;
      const std::vector<Hit> hits = cast(model, view, x, y);
      const auto meet = [](const Hit& a, const Hit& b) { return b.distance - a.distance < 1e-4; };
      ASSERT_NE(std::ranges::adjacent_find(hits, meet), hits.end())
          << fmt::format("seed {}: ({}, {}) is on no line of intersection", seed, x, y);
    }
  }
  EXPECT_GT(halves, 5000);
}

// Concave and self-intersecting polygons with holes and patterns, each in a plane of its own.
TEST(DepthSort, MatchesTheZBufferOnPolygonsOfAnyKind) {
  for (int seed = 0; seed < 200; ++seed) {
    Dice dice(seed);
    std::vector<Triple> planes;
    std::string shapes;
    for (int shape = 0; shape < 6; ++shape) {
      const Triple plane = planes.emplace_back(
          Triple{dice.between(-0.02, 0.02), dice.between(-0.02, 0.02), dice.between(0, 0.3)});
      std::array<std::string, 2> contours;
      for (std::string& contour : contours) {
        for (int corner = 3 + dice.below(9); corner > 0; --corner) {
          const Triple at{dice.below(60) - 30.0, dice.below(60) - 30.0, 1};
          contour += fmt::format("[{},{},{}]{}", at[0] + 25, at[1] + 25, inner(plane, at),
                                 corner > 1 ? "," : "");
        }
      }
      shapes += fmt::format(
          R"({}{{"color":[{},1,1],{}"contours":[[{}],[{}]]}})", shape > 0 ? "," : "", shape / 5.0,
          shape == 2 ? R"("pattern":["10","01"],)" : "", contours[0], contours[1]);
    }
    const Image sorted = image_of(list_under("depth-sort", shapes));
    const Image buffered = image_of(list_under("zbuffer", shapes));
    for (int pixel = 0; pixel < 50 * 50; ++pixel) {
      if (sorted.pixels[pixel] == buffered.pixels[pixel]) continue;
      const int row = pixel / 50;
      const auto depth = [&](const Image& image) {
        return inner(planes[channel_of(image.pixels[pixel], 0) / 51],
                     {pixel % 50 - 25.0, row - 25.0, 1});
      };
      ASSERT_EQ(channel_of(sorted.pixels[pixel], 1), channel_of(buffered.pixels[pixel], 1)) << seed;
      ASSERT_NEAR(depth(sorted), depth(buffered), 4e-6) << seed;
    }
  }
}

TEST(DepthSort, LeavesAConvexMeshWhole) {
  Dice dice(1);
  const DisplayList list = list_of(Viewpoint{.width = 400, .height = 400}.scene(
      globe(20, 40, 0, dice).json(), under("depth-sort")));
  EXPECT_TRUE(list.sorted->list.trims.empty());
}

TEST(DepthSort, RefusesSplitsPastTheVertexLimit) {
  Dice dice(1);
  Job job({.vertices = 1000});
  const Scene scene = kJsonFormat.read(
      Viewpoint{.width = 400, .height = 400}.scene(scattered_triangles(200, dice).json()), job);
  Settings settings = scene.settings;
  EXPECT_NO_THROW(build_display_list(scene, settings, job));
  settings.visibility = Visibility::depth_sort;
  try {
    build_display_list(scene, settings, job);
    ADD_FAILURE() << "it was not refused";
  } catch (const Error& error) {
    EXPECT_EQ(error.fault, Fault::over_limit);
  }
}

}  // namespace
}  // namespace pgon::test
