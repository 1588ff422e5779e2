// What passes and what fails.

#include <fmt/core.h>

#include "tests/judge/asking.h"
#include "tests/students/students.h"
#include "tests/surveys/surveys.h"

namespace pgon::test {
namespace {

using testing::IsEmpty;

bool passes(const std::string& scene, Image picture, const RawOptions& options = {}) {
  return verdict_on(scene, std::move(picture), options).pass;
}

TEST(Valid, PassesEveryCorrectProgram) {
  for (int kind = 0; kind < kSceneKinds; ++kind) {
    const Survey survey = survey_correct_programs(SceneKind(kind), {0, 150});
    EXPECT_THAT(survey.errors, IsEmpty()) << "kind " << kind;
    EXPECT_GT(survey.inexact, 20) << "the programs should differ from the reference";
    EXPECT_THAT(survey_correct_programs(SceneKind(kind), {0, 1, 400}).errors, IsEmpty());
  }
}

TEST(Valid, FailsABlankPictureWithScoreZero) {
  const Verdict verdict = verdict_on(kTriangle, black_canvas());
  EXPECT_FALSE(verdict.pass);
  EXPECT_EQ(verdict.score, 0);
  EXPECT_EQ(verdict.pixels.missing, 10);
}

TEST(Valid, FailsTransparentForOpaqueBlack) {
  Image picture = red_triangle();
  std::ranges::replace(picture.pixels, kBlackPixel, Pixel{0});
  const Verdict verdict = verdict_on(kTriangle, picture);
  EXPECT_FALSE(verdict.pass);
  EXPECT_TRUE(names(verdict, "wrong-background"));
}

// Every pixel inside a tiling belongs to some shape, whichever way its edges fall.
TEST(Valid, FailsEveryCrackInATiling) {
  int cracks = 0;
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    const Scene scene = random_scene(SceneKind::tiling, seed);
    Job job;
    const Reference reference(scene, {}, job);
    const Image right = correct_students()[seed % 5].draw(scene);
    for (int y = 10; y < 40; ++y) {
      for (int x = 10; x < 40; ++x) {
        if (right.at(x, y) == right.at(x - 1, y) && right.at(x, y) == right.at(x, y - 1)) continue;
        const Answer cracked{painted(right, {{y, x, x + 1}}, kBlackPixel)};
        ASSERT_FALSE(judge(reference, cracked, job, Diagnose::no).pass)
            << "seed " << seed << " at " << x << ", " << y;
        ++cracks;
      }
    }
  }
  EXPECT_GT(cracks, 2000);
}

// The sample (5, 3) lies on the edge from (2, 2) to (11, 5), which the triangles share.
const std::string kSharedEdge = "3 1 0 0\n2 2\n11 5\n2 9\n3 0 1 0\n2 2\n11 5\n11 0\n";

TEST(Valid, LetsASampleOnASlantedEdgeFallEitherWay) {
  const Image right = rendered(kSharedEdge);
  ASSERT_EQ(right.at(5, 3), kGreenPixel);
  const Image other_way = painted(right, {{3, 5, 6}}, kRedPixel);
  const Verdict verdict = verdict_on(kSharedEdge, other_way);
  EXPECT_TRUE(verdict.pass);
  EXPECT_FALSE(verdict.exact);
  EXPECT_EQ(verdict.pixels.excused, 1);
  EXPECT_FALSE(passes(kSharedEdge, other_way, {{"match", "pixel"}}));
  EXPECT_FALSE(passes(kSharedEdge, painted(right, {{3, 5, 6}}, kBlackPixel)));
  EXPECT_FALSE(passes(kSharedEdge, painted(right, {{3, 6, 7}}, kRedPixel)));
}

TEST(Valid, ReachesAsFarAsTheSlack) {
  const auto box = [](std::string_view left) {
    return fmt::format("4 1 0 0\n{0} 1\n5 1\n5 3\n{0} 3\n", left);
  };
  const Image wide = painted(black_canvas(), {{1, 2, 5}, {2, 2, 5}}, kRedPixel);
  const Image narrow = painted(wide, {{1, 2, 3}}, kBlackPixel);
  EXPECT_TRUE(passes(box("2.0039"), narrow));
  EXPECT_FALSE(passes(box("2.004"), narrow));
  EXPECT_TRUE(passes(box("2.2"), narrow, {{"slack", "0.25"}}));
}

TEST(Valid, HoldsTiesThatFallWrongSystematically) {
  const std::string box = "4 1 0 0\n2 1\n5 1\n5 7\n2 7\n";
  const Image right = rendered(box);
  EXPECT_TRUE(passes(box, painted(right, {{2, 5, 6}, {3, 5, 6}, {5, 5, 6}}, kRedPixel)));
  EXPECT_FALSE(
      passes(box, painted(right, {{2, 5, 6}, {3, 5, 6}, {4, 5, 6}, {5, 5, 6}}, kRedPixel)));
  EXPECT_FALSE(passes(box, painted(right, {{7, 3, 4}}, kRedPixel))) << "a horizontal edge";
  EXPECT_FALSE(passes(box, painted(right, {{1, 3, 4}}, kBlackPixel)));
  EXPECT_EQ(verdict_on(kTriangle, long_red_triangle()).pixels.extra, 4);
}

TEST(Valid, LetsCloseDepthsGoEitherWay) {
  const auto layers = [](std::string_view z) {
    return fmt::format("3 1 0 0\n1 1 1\n1 5 1\n5 1 1\n3 0 1 0\n1 1 {0}\n1 5 {0}\n5 1 {0}\n", z);
  };
  EXPECT_TRUE(passes(layers("0.99999"), red_triangle()));
  EXPECT_FALSE(passes(layers("0.9999"), red_triangle()));
}

// At y = 10 the sliver runs from x = 5.002, with red 0.4, to x = 5.006, with red 0.8. So its plane
// has red 0.2 at the sample (5, 10).
TEST(Valid, LetsASliverShowItsPlaneAtASampleJustOutside) {
  const std::string scene = "3\n5.002 0 0.4 1 0\n5.002 20 0.4 1 0\n5.006 10 0.8 1 0\n";
  const auto with_red = [](unsigned red) {
    return painted(black_canvas(), {{10, 5, 6}}, make_pixel(red, 255, 0));
  };
  EXPECT_TRUE(passes(scene, with_red(51)));
  EXPECT_FALSE(passes(scene, with_red(45)));
}

TEST(Valid, BlendsAShapeOnceOnASharedEdge) {
  const std::string scene = "3 1 1 1 0.5\n2 2\n11 5\n2 9\n3 1 1 1 0.5\n2 2\n11 5\n11 0\n";
  EXPECT_FALSE(passes(scene, painted(rendered(scene), {{3, 5, 6}}, make_pixel(191, 191, 191))));
}

std::string json_scene(std::string_view shapes, std::string_view settings = "") {
  return fmt::format(R"({{{}"shapes": [{}]}})", settings, shapes);
}

std::string line_at(double y, std::string_view settings = "") {
  return json_scene(
      fmt::format(R"({{"type": "polyline", "points": [[5, {}], [40, {}]]}})", y, y + 9), settings);
}

std::string circle(double radius, std::string_view keys = "") {
  return json_scene(
      fmt::format(R"({{{}"type": "circle", "center": [25, 25], "radius": {}}})", keys, radius));
}

TEST(Soft, ALineMayBeAPixelOffButMustBeThere) {
  for (const std::string_view settings : {"", R"("antialias": 4,)"}) {
    const std::string scene = line_at(10, settings);
    EXPECT_TRUE(passes(scene, rendered(line_at(10.6, settings)))) << settings;
    EXPECT_FALSE(passes(scene, rendered(line_at(13, settings)))) << settings;
    const Verdict blank = verdict_on(scene, black_canvas());
    EXPECT_FALSE(blank.pass) << settings;
    EXPECT_TRUE(names(blank, "blank")) << settings;
  }
}

TEST(Soft, ACurveMayBeAPixelOff) {
  for (const std::string_view keys :
       {"", R"("fill": false,)", R"("transform": [{"rotate": 5}, {"scale": [1, 0.8, 1]}],)"}) {
    EXPECT_TRUE(passes(circle(12, keys), rendered(circle(12.7, keys)))) << keys;
    EXPECT_TRUE(passes(circle(12, keys), rendered(circle(11.3, keys)))) << keys;
    EXPECT_FALSE(passes(circle(12, keys), rendered(circle(15, keys)))) << keys;
    EXPECT_FALSE(passes(circle(12, keys), black_canvas())) << keys;
  }
  EXPECT_FALSE(passes(circle(12), painted(rendered(circle(12)), {{25, 25, 26}}, kBlackPixel)));
}

TEST(Soft, AnotherAntialiasingPasses) {
  const Image coarse = rendered(kSharedEdge, {{"antialias", "3"}});
  EXPECT_TRUE(passes(kSharedEdge, coarse, {{"antialias", "8"}}));
  EXPECT_FALSE(passes(kSharedEdge, coarse));
}

TEST(Soft, APolygonAwayFromThemIsStillJudgedStrictly) {
  const std::string scene = json_scene(
      R"({"type": "circle", "center": [30, 30], "radius": 9, "outline": "#00ff00"},
         {"points": [[1, 1], [1, 5], [5, 1]], "color": "#ff0000"})");
  const Image wrong =
      painted(rendered(scene), {{1, 5, 6}, {2, 4, 5}, {3, 3, 4}, {4, 2, 3}}, kRedPixel);
  const Verdict verdict = verdict_on(scene, wrong);
  EXPECT_EQ(verdict.pixels.wrong(), 4);
  EXPECT_TRUE(names(verdict, "inclusive-right"));
  EXPECT_EQ(rendered(scene, {{"variant", "inclusive-right"}}), wrong);
}

TEST(Soft, AnEdgeOverAnEllipseOrASeedFillHasItsUsualLeeway) {
  for (const std::string_view below :
       {R"({"type": "circle", "center": [5, 5], "radius": 30, "color": "#00ff00"})",
        R"({"type": "flood-fill", "seed": [5, 5], "color": "#00ff00"})"}) {
    const std::string scene = json_scene(
        fmt::format(R"({}, {{"points": [[2, 2], [11, 5], [2, 9]], "color": "#ff0000"}})", below));
    EXPECT_TRUE(passes(scene, painted(rendered(scene), {{3, 5, 6}}, kRedPixel))) << below;
    EXPECT_FALSE(passes(scene, painted(rendered(scene), {{3, 5, 6}}, kBlackPixel))) << below;
  }
}

TEST(Valid, KeepsToAPattern) {
  const std::string scene =
      json_scene(R"({"points": [[2, 2], [11, 5], [2, 9]], "pattern": ["10", "01"]})");
  const Image right = rendered(scene);
  EXPECT_TRUE(passes(scene, painted(right, {{3, 5, 6}}, kWhitePixel)));
  EXPECT_FALSE(passes(scene, painted(right, {{4, 8, 10}}, kWhitePixel)));
  EXPECT_FALSE(passes(scene, painted(right, {{5, 4, 5}}, kWhitePixel)));
  EXPECT_TRUE(names(verdict_on(scene, rendered(scene, {{"sample", "center"}})), "sample-center"));
}

TEST(Options, ToleranceAndCoverage) {
  const auto tinted = [](unsigned red) {
    return painted(red_triangle(), {{2, 2, 3}}, make_pixel(red, 0, 0));
  };
  EXPECT_TRUE(passes(kTriangle, tinted(254)));
  EXPECT_EQ(verdict_on(kTriangle, tinted(253)).pixels.wrong_color, 1);
  EXPECT_FALSE(passes(kTriangle, tinted(254), {{"tolerance", "0"}}));
  EXPECT_TRUE(passes(kTriangle, tinted(90), {{"compare", "coverage"}}));
  EXPECT_FALSE(passes(kTriangle, tinted(0), {{"compare", "coverage"}}));
}

// 4 of the 14 painted pixels are wrong.
TEST(Options, EitherThresholdPasses) {
  const Image picture = long_red_triangle();
  EXPECT_TRUE(passes(kTriangle, picture, {{"max_wrong", "4"}}));
  EXPECT_FALSE(passes(kTriangle, picture, {{"max_wrong", "3"}}));
  EXPECT_TRUE(passes(kTriangle, picture, {{"max_wrong", "3"}, {"min_score", "0.71"}}));
  EXPECT_FALSE(passes(kTriangle, picture, {{"min_score", "0.72"}}));
  EXPECT_TRUE(passes(kTriangle, picture, {{"match", "neighbors"}}));
}

TEST(Options, AnyOneSampleAndTieRuleIsKeptThroughout) {
  const std::string boxes = "4\n2 2\n9 2\n9 9\n2 9\n4\n22 22\n29 22\n29 29\n22 29\n";
  const Image other = rendered(boxes, {{"ties", "xmax-ymax"}});
  EXPECT_FALSE(passes(boxes, other));
  const Verdict verdict = verdict_on(boxes, other, {{"ties", "any"}});
  EXPECT_TRUE(verdict.pass);
  EXPECT_EQ(verdict.convention.ties, Ties::xmax_ymax);

  Image mixed = rendered(boxes);
  std::copy_n(other.pixels.begin(), 50 * 15, mixed.pixels.begin());
  EXPECT_FALSE(passes(boxes, mixed, {{"ties", "any"}}));

  const Image centered = rendered(kSharedEdge, {{"sample", "center"}});
  EXPECT_EQ(verdict_on(kSharedEdge, centered, {{"sample", "any"}}).convention.sample,
            Sample::center);
}

TEST(Options, ScaleReadsCellsAtTheirMiddles) {
  Image large = rendered(kTriangle, {{"scale", "4"}});
  for (int y = 0; y < large.height; y += 4) std::ranges::fill(large.row(y), kWhitePixel);
  EXPECT_TRUE(passes(kTriangle, large, {{"scale", "4"}}));
  const Verdict verdict = verdict_on(kTriangle, large);
  EXPECT_FALSE(verdict.pass);
  ASSERT_TRUE(names(verdict, "wrong-size"));
  EXPECT_THAT(verdict.diagnosis[0].message, testing::HasSubstr("scale=4"));
}

TEST(Options, APictureOfDotsIsReadBack) {
  const RawOptions dots{{"view", "dots"}};
  EXPECT_TRUE(passes(kSharedEdge, rendered(kSharedEdge, dots), dots));
  const Image wrong = rendered(kTriangle, {{"view", "dots"}, {"variant", "inclusive-right"}});
  EXPECT_EQ(verdict_on(kTriangle, wrong, dots).pixels.extra, 4);
  EXPECT_TRUE(names(verdict_on(kTriangle, {20, 20, kBlackPixel}, dots), "wrong-size"));
}

TEST(Options, TheOriginOrdersThePicturesRows) {
  Image picture = long_red_triangle();
  flip_rows(picture);
  const Verdict verdict = verdict_on(kTriangle, picture, {{"origin", "bottom-left"}});
  ASSERT_EQ(verdict.pixels.wrong(), 4);
  EXPECT_EQ(verdict.first_wrong[0].y, 1);
}

// The slack reaches into rows of the index that the line's own pixels do not.
TEST(Slack, MayBeWiderThanALongLinesPen) {
  std::string points = "[0,35]";
  for (int i = 1; i < 300; ++i) points += fmt::format(",[{},{}]", i / 5.0, i % 2 == 0 ? 35 : 44);
  const std::string scene =
      R"({"width":64,"height":128,"shapes":[{"type":"polyline","points":[)" + points + "]}]}";
  const Image picture = painted(rendered(scene), {{100, 0, 20}}, kRedPixel);
  EXPECT_EQ(verdict_on(scene, picture, {{"slack", "4"}}).pixels.extra, 20);
}

}  // namespace
}  // namespace pgon::test
