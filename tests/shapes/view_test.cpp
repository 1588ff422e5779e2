#include <fmt/format.h>
#include <gmock/gmock.h>

#include "engine/render/dots.h"
#include "tests/oracle/scenes.h"
#include "tests/shapes/asking.h"
#include "tests/support/png.h"

namespace pgon::test {
namespace {

using oracle::kOne;

DecodedPng view(const std::string& scene, const std::string& name, RawOptions options = {}) {
  options.emplace_back("view", name);
  return decode_png(ask("render", {scene}, options));
}

// Polygons as a student might type them.
oracle::Scene classroom(int seed) {
  oracle::SceneMaker maker(seed);
  oracle::Scene scene{.width = 50, .height = 50, .center = seed % 2 == 1};
  if (seed % 3 == 0) scene.background = {kOne, kOne, kOne, kOne};
  scene.polygons.resize(maker.between(1, 12));
  for (oracle::Polygon& polygon : scene.polygons) {
    auto& contour = polygon.contours.emplace_back(maker.between(3, 8));
    for (oracle::Vertex& vertex : contour)
      vertex = {maker.between(0, 50) * kOne, maker.between(0, 50) * kOne};
    maker.decorate(polygon, {.vertex_colors = true});
  }
  return scene;
}

TEST(Dots, PutsARoundPointOnEachCoveredSampleAndTheOutlineOnTop) {
  const std::string scene =
      scene_of(R"({"points":[[2,2],[6.125,2],[6.125,9],[2,9]],"color":"#ff0000"})");
  const DecodedPng picture = view(scene, "dots");
  ASSERT_EQ(picture.width, 600);
  ASSERT_EQ(picture.height, 600);
  EXPECT_EQ(picture.at(48, 60), kRedPixel);
  EXPECT_EQ(picture.at(48 + 3, 60), kRedPixel);
  EXPECT_EQ(picture.at(48 + 4, 60 + 4), kBlackPixel);
  EXPECT_EQ(picture.at(73, 60), make_pixel(255, 255, 255));
  EXPECT_EQ(picture.at(86, 62), kBlackPixel);
  EXPECT_THAT(channel_of(picture.at(84, 62), 0), testing::AllOf(testing::Gt(0), testing::Lt(64)));
  EXPECT_EQ(view(scene, "dots", {{"origin", "bottom-left"}}).at(48, 599 - 60), kRedPixel);
  EXPECT_EQ(view(scene, "dots", {{"sample", "center"}}).at(48 + 6, 60 + 6), kRedPixel);
  EXPECT_EQ(view(scene, "dots", {{"scale", "1"}}).at(4, 5), kRedPixel);
}

TEST(Dots, TakesShapesFarBeyondTheCanvas) {
  const DecodedPng picture = view(
      scene_of(
          R"({"points":[[-1000000,-1000000],[1000000,1000000],[-1000000,1000000]],"color":"#ff0000"},
                  {"type":"circle","center":[900030,0],"radius":900000,"color":"#0000ff"})"),
      "dots");
  EXPECT_GT(channel_of(picture.at(360, 6), 1), 100) << "the circle's outline";
  EXPECT_EQ(picture.at(120, 240), kRedPixel);
  EXPECT_EQ(picture.at(480, 120), kBluePixel);
}

TEST(Dots, ReadsItsOwnPicturesBack) {
  for (int seed = 0; seed < 40; ++seed) {
    const oracle::Scene scene = classroom(seed);
    const DisplayList list = list_of(oracle::to_json(scene));
    const Image pixels = image_of(list);
    Job job;
    Image picture;
    ImageSink sink(picture, job);
    render_dots(pixels, list, 4 + seed % 13, sink, job);
    const Image read = read_dots(
        picture,
        {50, 50, scene.center ? Sample::center : Sample::corner, to_pixel(list.background), &list},
        job);
    for (int i = 0; i < 2500; ++i) {
      ASSERT_EQ(read.pixels[i], pixels.pixels[i])
          << "seed " << seed << " at " << i % 50 << ", " << i / 50;
    }
  }
}

TEST(Dots, ReadsWrongPointsAsTheyAre) {
  for (int seed = 0; seed < 8; ++seed) {
    const DisplayList list = list_of(oracle::to_json(classroom(2 * seed)));
    Image wrong(50, 50);
    for (int i = 0; i < 2500; ++i) wrong.pixels[i] = make_pixel(i % 251, i % 7, 99);
    Job job;
    Image picture;
    ImageSink sink(picture, job);
    render_dots(wrong, list, 12, sink, job);
    const Image read =
        read_dots(picture, {50, 50, Sample::corner, to_pixel(list.background), &list}, job);
    EXPECT_TRUE(read == wrong) << seed;
  }
}

TEST(Ids, GivesEveryShapeAColourOfItsOwn) {
  std::string shapes = R"({"type":"flood-fill","seed":[0,0],"color":"#00000080"})";
  for (int i = 1; i < 2400; ++i) {
    shapes +=
        fmt::format(R"(,{{"type":"polyline","points":[[{},{}]],"opacity":0.5}})", i % 50, i / 50);
  }
  const DecodedPng picture = view(scene_of(shapes, R"("antialias":2,)"), "ids");
  const std::set<Pixel> colors(picture.pixels.begin(), picture.pixels.end());
  EXPECT_EQ(colors.size(), 2400U);
  EXPECT_FALSE(colors.contains(kBlackPixel));
  EXPECT_EQ(picture.at(0, 0), picture.at(49, 49));
}

TEST(Depth, IsWhiteWhereNearestAndLinearInDepth) {
  const DecodedPng picture = view(
      scene_of(
          R"({"points":[[0,0,2],[40,0,10],[40,20,10],[0,20,2]],"color":"#ff0000","opacity":0.5},
                  {"type":"circle","center":[30,10,6],"radius":3})",
          R"("background":"#336699",)"),
      "depth");
  for (int x = 0; x < 40; ++x) {
    const int grey = channel_of(picture.at(x, 2), 0);
    EXPECT_NEAR(grey, 255 - 204.0 * x / 40, 0.51);
    EXPECT_EQ(picture.at(x, 2), make_pixel(grey, grey, grey));
  }
  EXPECT_EQ(picture.at(30, 10), make_pixel(153, 153, 153));
  EXPECT_EQ(picture.at(45, 45), kBlackPixel);
}

}  // namespace
}  // namespace pgon::test
