// Every type of shape in the operations other than `render`.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/shapes/asking.h"
#include "tests/support/png.h"

namespace pgon::test {
namespace {

using Json = nlohmann::json;

constexpr int kSide = 50;

struct Case {
  const char* name;
  const char* shapes;  // white, and apart from each other
  double area;         // from geometry; a line is a strip one pixel wide across its shorter axis
};

void PrintTo(const Case& each, std::ostream* out) {
  *out << each.name;
}

class EveryShape : public testing::TestWithParam<Case> {
 protected:
  static std::string scene() { return scene_of(GetParam().shapes); }
  static DecodedPng picture(const RawOptions& options = {}) {
    return decode_png(ask("render", {scene()}, options));
  }
};

INSTANTIATE_TEST_SUITE_P(
    , EveryShape,
    testing::Values(
        Case{"polyline", R"({"type":"polyline","points":[[5,5],[44,20]]})", 40},
        Case{"outline", R"({"points":[[5,5],[40,5],[40,30],[5,30]],"fill":false})", 120},
        Case{"circle", R"({"type":"circle","center":[25,25],"radius":10})", 314.16},
        Case{"ellipse", R"({"type":"ellipse","center":[25,25],"radii":[20,5]})", 314.16},
        Case{"tilted_ellipse",
             R"({"type":"ellipse","center":[0,0],"radii":[20,5],
                 "transform":[{"rotate":30},{"translate":[25,25]}]})",
             314.16},
        Case{"ring", R"({"type":"circle","center":[25,25],"radius":20,"fill":false})", 113.14},
        Case{"dodecagon", R"({"type":"circle","center":[25,25],"radius":10,"segments":12})", 300},
        Case{"open_spline", R"({"type":"spline","points":[[5,20],[25,30],[44,20]]})", 40},
        Case{"closed_spline",
             R"({"type":"spline","closed":true,"points":[[5,5],[5,45],[45,45],[45,5]]})", 960},
        Case{"edge_table",
             R"({"type":"mesh","vertices":[[5,5],[45,5],[5,35]],"edges":[[2,1],[0,1],[0,2]]})",
             600},
        Case{"pattern", R"({"points":[[4,4],[44,4],[44,24],[4,24]],"pattern":["1000"]})", 200},
        Case{"group",
             R"({"type":"group","transform":[{"scale":2}],"shapes":[
                 {"points":[[1,1],[11,1],[11,6],[1,6]]},{"type":"circle","center":[15,15],"radius":5}]})",
             514.16},
        Case{"flood_fill",
             R"({"type":"polyline","points":[[20,0],[20,50]]},{"type":"flood-fill","seed":[3,3]})",
             1025},
        Case{"boundary_fill",
             R"({"type":"polyline","points":[[0,9],[50,9]]},
                {"type":"boundary-fill","seed":[3,3],"boundary":"#ffffff","connectivity":8})",
             475}),
    testing::PrintToStringParamName());

TEST_P(EveryShape, HasInSpansAndCoverageThePixelsThatAreDrawn) {
  const DecodedPng drawn = picture();
  const Json coverage = Json::parse(ask("coverage", {scene()}, {{"grid", "counts"}}));
  EXPECT_EQ(coverage["covered"], std::ranges::count(drawn.pixels, kWhitePixel));
  for (int i = 0; i < kSide * kSide; ++i) {
    ASSERT_EQ(coverage["grid"][i / kSide][i % kSide], drawn.pixels[i] == kWhitePixel ? 1 : 0) << i;
  }
  for (const char* visible : {"false", "true"}) {
    std::vector<Pixel> painted(drawn.pixels.size(), kBlackPixel);
    const Json reply = Json::parse(ask("spans", {scene()}, {{"visible", visible}}));
    for (const Json& shape : reply["shapes"]) {
      for (const auto [y, begin, end] : shape["spans"].get<SpanList>()) {
        std::fill_n(&painted[y * kSide + begin], end - begin, kWhitePixel);
      }
    }
    EXPECT_EQ(painted, drawn.pixels);
  }
}

TEST_P(EveryShape, HasFractionsThatAddUpToItsArea) {
  const DecodedPng smooth = picture({{"antialias", "16"}, {"sample", "center"}});
  const Json grid = Json::parse(
      ask("coverage", {scene()}, {{"grid", "fractions"}, {"sample", "center"}}))["grid"];
  double area = 0;
  for (int i = 0; i < kSide * kSide; ++i) {
    const double share = grid[i / kSide][i % kSide];
    ASSERT_NEAR(channel_of(smooth.pixels[i], 0), 255 * share, 0.5) << i;
    area += share;
  }
  EXPECT_NEAR(area, GetParam().area, 1.5);
}

TEST_P(EveryShape, PassesDiffOnlyWhereItIsDrawnRight) {
  for (const RawOptions& options :
       {RawOptions{}, RawOptions{{"antialias", "4"}}, RawOptions{{"view", "dots"}}}) {
    const auto verdict = [&](const std::string& drawn) {
      return Json::parse(ask("diff", {scene(), ask("render", {drawn}, options)}, options));
    };
    const Json right = verdict(scene());
    EXPECT_EQ(right["pass"], true) << right;
    EXPECT_EQ(right["exact"], true) << right;
    EXPECT_EQ(verdict(scene_of(""))["pass"], false);
    const std::string moved =
        fmt::format(R"({{"type":"group","transform":[{{"translate":[4,4]}}],"shapes":[{}]}})",
                    GetParam().shapes);
    EXPECT_EQ(verdict(scene_of(moved))["pass"], false);
  }
}

}  // namespace
}  // namespace pgon::test
