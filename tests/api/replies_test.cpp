#include <fmt/format.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/support/asking.h"
#include "tests/support/colors.h"
#include "tests/support/files.h"
#include "tests/support/png.h"

namespace pgon::test {
namespace {

using Json = nlohmann::json;

std::string box(int left, int top, int right, int bottom, std::string_view more) {
  return fmt::format(R"({{"points":[[{0},{1}],[{2},{1}],[{2},{3}],[{0},{3}]],{4}}})", left, top,
                     right, bottom, more);
}

std::string scene_of(int width, int height, const std::string& shapes) {
  return fmt::format(R"({{"width":{},"height":{},"shapes":[{}]}})", width, height, shapes);
}

// Red on (0, 0) and (1, 0), then blue on (1, 0) and (1, 1); (2, y) and (0, 1) stay empty.
std::string two_boxes() {
  return scene_of(3, 2,
                  box(0, 0, 2, 1, R"("color":"#ff0000","name":"a \"b\"")") + "," +
                      box(1, 0, 2, 2, R"("color":[0,0,1])") + R"(,{"points":[]})");
}

TEST(Describe, GivesTheSettingsInForceAndEachShapesPolygons) {
  const std::string scene = R"({"width": 9, "ties": "XMAX-YMIN", "outline": [1, 0, 0], "shapes": [
    {"type": "polyline", "points": [[0, 0], [5, 5]]},
    {"name": "pair", "type": "mesh", "vertices": [[0, 0], [5, 0], [5, 5], [0, 5]],
     "faces": [[0, 1, 2], [0, 2, 3]]}]})";
  EXPECT_EQ(Json::parse(ask("describe", scene, {{"width", "7"}, {"cull", "none"}})),
            Json::parse(R"({
    "settings": {"width": 7, "height": 50, "background": "#000000ff", "origin": "top-left",
                 "sample": "corner", "ties": "xmax-ymin", "fill_rule": "even-odd",
                 "visibility": "auto", "cull": "none", "shading": "flat", "outline": "#ff0000ff",
                 "antialias": 1},
    "shapes": [{"index": 0, "polygons": 0}, {"index": 1, "name": "pair", "polygons": 2}]})"));
}

TEST(Spans, WorkedCasesComeOutAsSpansAndAsPixels) {
  const Json cases = Json::parse(read_file(source_path("tests/cases/spans.json")));
  ASSERT_EQ(cases.size(), 21);
  for (const Json& worked : cases) {
    SCOPED_TRACE(worked["name"].get<std::string>());
    const Json reply = Json::parse(ask("spans", worked["scene"].dump()));
    const DecodedPng picture = decode_png(ask("render", worked["scene"].dump()));
    std::vector<std::uint32_t> expected(picture.pixels.size(), kBlackPixel);
    ASSERT_EQ(reply["shapes"].size(), worked["spans"].size());
    for (std::size_t shape = 0; shape < worked["spans"].size(); ++shape) {
      EXPECT_EQ(reply["shapes"][shape]["spans"], worked["spans"][shape]);
      for (const std::array<int, 3> span : worked["spans"][shape]) {
        std::fill_n(&expected.at(span[0] * picture.width + span[1]), span[2] - span[1], ~0U);
      }
    }
    EXPECT_EQ(picture.pixels, expected);
  }
}

TEST(Spans, VisibleKeepsWhatShows) {
  EXPECT_EQ(Json::parse(ask("spans", two_boxes(), {{"visible", "true"}}))["shapes"], R"([
    {"index":0,"name":"a \"b\"","pixels":1,"spans":[[0,0,1]]},
    {"index":1,"pixels":2,"spans":[[0,1,2],[1,1,2]]},
    {"index":2,"pixels":0,"spans":[]}])"_json);
}

TEST(Spans, ALongReplyIsWholeAndInOrder) {
  constexpr int kHeight = 4096;
  std::string shapes = R"({"points":[]})";
  for (int x = 0; x < 24; ++x)
    shapes += "," + box(x, 0, x + 1, x % 3 ? kHeight : 0, R"("opacity":1)");
  ThreadPool pool(3);
  const Json reply = Json::parse(reply_to("spans", scene_of(24, kHeight, shapes), {}, &pool).body);
  ASSERT_EQ(reply["shapes"].size(), 25);
  for (int x = 0; x < 24; ++x) {
    std::vector<std::array<int, 3>> expected;
    for (int y = 0; y < kHeight && x % 3 != 0; ++y) expected.push_back({y, x, x + 1});
    EXPECT_EQ(reply["shapes"][x + 1],
              (Json{{"index", x + 1}, {"pixels", expected.size()}, {"spans", expected}}));
  }
}

TEST(Coverage, CountsWhatIsCoveredAndWhatShows) {
  EXPECT_EQ(Json::parse(ask("coverage", two_boxes(), {{"grid", "ids"}})), R"(
    {"width":3,"height":2,"covered":3,"overlapped":1,"grid":[[0,1,-1],[-1,1,-1]],"shapes":[
      {"index":0,"name":"a \"b\"","pixels":2,"visible":1,"bounds":[0,0,2,1]},
      {"index":1,"pixels":2,"visible":2,"bounds":[1,0,2,2]},
      {"index":2,"pixels":0,"visible":0,"bounds":null}]})"_json);
  EXPECT_EQ(Json::parse(ask("coverage", two_boxes(), {{"grid", "counts"}}))["grid"],
            "[[1,2,0],[0,1,0]]"_json);
}

TEST(Batch, EachLineGetsItsReplyOrItsProblemInOrder) {
  constexpr int kLines = 3000;
  std::string batch;
  for (int i = 0; i < kLines; ++i) {
    batch += i % 100 == 7 ? "{\"shapes\":" : scene_of(kLines, 1, box(0, 0, i, 1, R"("opacity":1)"));
    batch += "\r\n";
  }
  ThreadPool pool(3);
  const Reply reply = reply_to("coverage", batch + "\n", {{"input", "ndjson"}}, &pool);
  EXPECT_EQ(reply.outcome, Reply::Outcome::partly_invalid);
  std::istringstream lines(reply.body);
  int i = 0;
  for (std::string line; std::getline(lines, line); ++i) {
    ASSERT_EQ(Json::parse(line)[i % 100 == 7 ? "line" : "covered"], i % 100 == 7 ? i + 1 : i);
  }
  EXPECT_EQ(i, kLines);
}

TEST(Render, OriginAndScaleOnlyRearrangePixels) {
  const std::vector rows{kRedPixel, kBluePixel, kBlackPixel, kBlackPixel, kBluePixel, kBlackPixel};
  EXPECT_EQ(decode_png(ask("render", two_boxes())).pixels, rows);
  const DecodedPng large =
      decode_png(ask("render", two_boxes(), {{"scale", "5"}, {"origin", "bottom-left"}}));
  ASSERT_EQ(large.width, 15);
  ASSERT_EQ(large.height, 10);
  for (int i = 0; i < 150; ++i) EXPECT_EQ(large.pixels[i], rows[(1 - i / 75) * 3 + i % 15 / 5]);
}

TEST(Render, PpmAndTextShowTheSamePixels) {
  using namespace std::string_literals;
  EXPECT_EQ(ask("render", two_boxes(), {{"format", "ppm"}}),
            "P6\n3 2\n255\n\xff\0\0\0\0\xff\0\0\0\0\0\0\0\0\xff\0\0\0"s);
  EXPECT_EQ(ask("render", two_boxes(), {{"format", "text"}}),
            "\x1b[38;2;255;0;0m\x1b[48;2;0;0;0m▀\x1b[38;2;0;0;255m\x1b[48;2;0;0;255m▀"
            "\x1b[38;2;0;0;0m\x1b[48;2;0;0;0m▀\x1b[0m\n");
}

TEST(Render, OnlyATranslucentBackgroundGivesAnAlphaChannel) {
  const std::string scene = scene_of(2, 1, box(0, 0, 1, 1, R"("color":[1,0,0],"opacity":0.2)"));
  const DecodedPng opaque = decode_png(ask("render", scene));
  EXPECT_FALSE(opaque.has_alpha);
  EXPECT_EQ(opaque.pixels, (std::vector{0xff000033U, kBlackPixel}));
  const DecodedPng clear = decode_png(ask("render", scene, {{"background", "00000000"}}));
  EXPECT_TRUE(clear.has_alpha);
  EXPECT_EQ(clear.pixels, (std::vector{0x330000ffU, 0U}));
}

// Up to 256 colours, the background's included, are written with a palette.
TEST(Render, LargePicturesOfFewAndOfManyColorsAreRightOnAnyThreads) {
  constexpr int kWidth = 1237;
  constexpr int kHeight = 901;
  for (const int stripes : {3, 255, 256, 700}) {
    std::string shapes = R"({"points":[]})";
    std::vector<std::uint32_t> expected(std::size_t{kWidth} * kHeight, kBlackPixel);
    for (int i = 0; i < stripes; ++i) {
      const std::uint32_t rgb = (i + 1) * 23'957;
      shapes += "," + box(i, i, kWidth - i / 2, i + 99, fmt::format(R"("color":"{:06x}")", rgb));
      for (int y = i; y < i + 99; ++y) {
        std::fill_n(&expected[y * kWidth + i], kWidth - i / 2 - i,
                    __builtin_bswap32(rgb << 8 | 255));
      }
    }
    const std::string scene = scene_of(kWidth, kHeight, shapes);
    const std::string png = ask("render", scene);
    EXPECT_TRUE(decode_png(png).pixels == expected) << stripes;
    ThreadPool pool(3);
    EXPECT_TRUE(reply_to("render", scene, {}, &pool).body == png) << stripes;
  }
}

}  // namespace
}  // namespace pgon::test
