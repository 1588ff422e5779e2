#include <fmt/core.h>

#include <thread>

#include "api/formats/scene_formats.h"
#include "tests/judge/asking.h"
#include "tests/students/students.h"
#include "tests/surveys/surveys.h"

namespace pgon::test {
namespace {

using testing::PrintToString;

Scene scene_of(const std::string& text) {
  Job job;
  return kPgonFormat.read(text, job);
}

TEST(Diagnosis, NamesOneMistake) {
  const Survey survey = survey_buggy_programs(1, {0, 700});
  EXPECT_GE(survey.share_right(), 0.95) << PrintToString(survey.errors);
  EXPECT_LE(survey.mean_causes(), 2);
}

TEST(Diagnosis, NamesTwoMistakes) {
  const Survey survey = survey_buggy_programs(2, {0, 400});
  EXPECT_GE(survey.share_right(), 0.8) << PrintToString(survey.errors);
}

// Where only some rows are searched.
TEST(Diagnosis, NamesAMistakeOnALargeCanvas) {
  const Survey survey = survey_buggy_programs(1, {0, 16, 700});
  EXPECT_GE(survey.pictures, 10);
  EXPECT_LE(survey.errors.size(), 1) << PrintToString(survey.errors);
}

TEST(Diagnosis, AccusesNobodyOfWhatItDoesNotKnow) {
  // In the second, a polygon is skipped that a whole-number slope would all but erase.
  for (const Seeds seeds : {Seeds{0, 300}, {100'099, 1, 300}}) {
    const Survey survey = survey_unknown_bugs(seeds);
    EXPECT_GT(survey.pictures, seeds.count / 2);
    EXPECT_THAT(survey.errors, testing::IsEmpty());
  }
}

// A machine so busy that the search takes over a quarter of the time limit.
struct SlowHost : JobHost {
  void reserve(std::int64_t /*bytes*/) override {}
  void check_wanted() override {
    if (++checks == 3) std::this_thread::sleep_for(std::chrono::seconds(1));
  }

  int checks = 0;
};

TEST(Diagnosis, IsTheSameOnABusyMachine) {
  const Scene scene = scene_of(kTriangle);
  SlowHost host;
  Job job({.seconds = 3.9}, nullptr, &host);
  const Reference reference(scene, {}, job);
  reference.prepare(job);
  host.checks = -8;  // past the first comparison, and into the search
  EXPECT_TRUE(names(judge(reference, Answer{long_red_triangle()}, job), "inclusive-right"));
  EXPECT_GT(host.checks, 3);
}

TEST(Catalogue, EveryFormFailsItsSceneAndIsNamedAndMayBeAllowed) {
  for (const Mistake& mistake : all_mistakes()) {
    SCOPED_TRACE(mistake.name());
    const std::string scene(mistake.cause->scene);
    const Image picture = rendered(scene, {{"variant", mistake.name()}});
    const Verdict verdict = verdict_on(scene, picture);
    EXPECT_FALSE(verdict.pass);
    EXPECT_TRUE(names(verdict, mistake.cause->name));
    const RawOptions allowing{{"allow", std::string(mistake.cause->name)}};
    if (mistake.cause->name == "wrong-size") {
      EXPECT_THAT(refusal([&] { verdict_on(scene, picture, allowing); }),
                  testing::StartsWith("wrong-size cannot be allowed"));
    } else {
      EXPECT_TRUE(verdict_on(scene, picture, allowing).pass);
    }
  }
}

const std::string kHexagon = "6\n2 3\n7 1\n13 5\n13 11\n7 7\n2 9\n";
const std::string kTurboC = "integer-vertices,truncated-x,inclusive-right,span-too-long";

TEST(TurboC, PaintsTheLectureHexagonWith88PixelsForTheRight66) {
  const Image picture = draw_like_turbo_c(scene_of(kHexagon));
  EXPECT_EQ(std::ranges::count(rendered(kHexagon).pixels, kWhitePixel), 66);
  EXPECT_EQ(std::ranges::count(picture.pixels, kWhitePixel), 88);
  EXPECT_EQ(rendered(kHexagon, {{"variant", kTurboC}}), picture);
}

TEST(TurboC, IsNamedAndPassesWhereAllowed) {
  const Criteria allowing{.allow = parse_mistakes(kTurboC)};
  int named = 0;
  constexpr int kScenes = 60;
  for (std::uint32_t seed = 0; seed < kScenes; ++seed) {
    const bool whole = seed % 2 == 0;
    const Scene scene = random_scene(whole ? SceneKind::integer : SceneKind::fractional, seed);
    const Image picture = draw_like_turbo_c(scene);
    EXPECT_TRUE(judge_picture(scene, picture, allowing).pass) << seed;
    const Verdict verdict = judge_picture(scene, picture);
    if (names(verdict, "truncated-x") && names(verdict, "inclusive-right") &&
        names(verdict, "span-too-long") && names(verdict, "integer-vertices") != whole) {
      ++named;
    }
  }
  EXPECT_GE(named, kScenes * 9 / 10);
}

TEST(Diagnosis, ListsCausesThatGiveTheSamePicture) {
  const Verdict verdict = verdict_on(kTriangle, long_red_triangle());
  ASSERT_EQ(verdict.diagnosis.size(), 2);
  EXPECT_EQ(verdict.diagnosis[0].mistake.name(), "inclusive-right");
  EXPECT_THAT(verdict.diagnosis[0].message,
              testing::HasSubstr("span-too-long would give the same picture"));
}

// The third tie of the 45-degree edge is at a vertex, where the other edge may account for it.
TEST(Diagnosis, NamesAMistakeThatShowsInTwoPixels) {
  const std::string scene = "4\n8 25\n5 28\n7 36\n10 36\n";
  const Image picture =
      draw_with_bugs(scene_of(scene), Style::intersecting, {{"exclusive-left", 0}});
  const Verdict verdict = verdict_on(scene, picture);
  EXPECT_EQ(verdict.pixels.wrong(), 2);
  EXPECT_TRUE(names(verdict, "exclusive-left"));
}

TEST(Diagnosis, NamesAPairOfWhichNeitherHelpsAlone) {
  const Scene scene = scene_of("4 1 0 0\n0 0\n50 0\n50 40\n0 45\n3 0 1 0\n3 4\n20 6\n9 15\n");
  for (const auto& [first, second] :
       {std::pair("flipped-y", "only-last-polygon"), {"wrong-background", "blank"}}) {
    const Verdict verdict =
        judge_picture(scene, draw_with_bugs(scene, Style::stepping, {{first, 0}, {second, 0}}));
    EXPECT_TRUE(names(verdict, first) && names(verdict, second)) << first;
  }
}

TEST(Diagnosis, WeighsSeveralCasesTogether) {
  const Scene first = scene_of(kTriangle);
  const Scene second = scene_of("3\n3.5 2.2\n20.1 7.3\n8.4 18.6\n");
  Job job;
  const Reference one(first, {}, job);
  const Reference other(second, {}, job);
  const Bugs bugs{{"inclusive-right", 0}};
  const Answer wrong{draw_with_bugs(first, Style::stepping, bugs)};
  const Answer right{draw_with_bugs(second, Style::stepping, bugs)};
  const std::vector<Verdict> verdicts =
      judge_together(std::vector<Attempt>{{&one, &wrong}, {&other, &right}}, job);
  EXPECT_TRUE(verdicts[1].pass);
  EXPECT_TRUE(names(verdicts[0], "inclusive-right"));
  EXPECT_FALSE(names(verdicts[0], "span-too-long"));
}

TEST(Diagnosis, KnowsThePictureGroupAgainstAPicture) {
  const std::string reference = ask("render", {kHexagon + kTriangle});
  for (const std::string bug : {"blank", "wrong-background", "flipped-y", "flipped-x", "transposed",
                                "shifted", "swapped-channels"}) {
    const Image picture =
        draw_with_bugs(scene_of(kHexagon + kTriangle), Style::intersecting, {{bug, 18}});
    EXPECT_TRUE(names(verdict_on(reference, picture), bug)) << bug;
  }
}

// Two slabs that pierce each other, through a camera.
std::string solids(std::string_view settings) {
  return fmt::format(R"({{{} "width": 96, "height": 96,
    "camera": {{"eye": [3, 2.5, 4], "target": [0, 0, 0], "near": 3, "far": 9}},
    "shapes": [
      {{"type": "extrude", "points": [[-1.5, -0.5, -0.4], [1.5, -0.5, -0.4], [0, 1, -0.4]],
        "by": [0, 0, 0.8], "color": "#ff4020"}},
      {{"points": [[-0.5, -1, 2], [0.4, -0.8, -2], [0, 1.4, 0.5]],
        "colors": ["#00ff00", "#0000ff", "#ffffff"]}}]}})",
                     settings);
}

TEST(Diagnosis, NamesDepthMistakesBehindACamera) {
  for (const std::string_view settings :
       {"", R"("visibility": "abuffer",)", R"("visibility": "depth-sort",)",
        R"("outline": "#ffffff",)",
        R"("lights": [{"type": "directional", "toward": [1, 2, 3]}],)"}) {
    SCOPED_TRACE(settings);
    const std::string scene = solids(settings);
    const Image painted_in_order = rendered(scene, {{"visibility", "painter"}});
    EXPECT_TRUE(verdict_on(scene, rendered(scene, {{"visibility", "zbuffer"}})).pass);
    EXPECT_TRUE(names(verdict_on(scene, painted_in_order), "depth-ignored"));
    for (const std::string cause :
         {"depth-reversed", "depth-constant", "depth-cleared-to-zero", "affine-interpolation"}) {
      EXPECT_TRUE(names(verdict_on(scene, rendered(scene, {{"variant", cause}})), cause)) << cause;
    }
  }
}

TEST(Diagnosis, IsTheSameOnAnyNumberOfThreads) {
  // The second is so much work that threads share the search too.
  for (
      const std::string scene :
      {"# pgon: width=900 height=700\n3 1 0 0\n10 20\n880 300.5\n200 690\n",
       R"({"width": 1500, "height": 1100, "shapes": [{"points": [[10, 20], [1480, 300.5], [200, 1090]],
            "colors": ["#ff0000", "#00ff00", "#0000ff"]}]})"}) {
    const std::string picture = ask("render", {scene}, {{"variant", "rounded-x,flipped-y"}});
    ThreadPool pool(3);
    const std::string reply = ask("diff", {scene, picture}, {}, &pool);
    EXPECT_THAT(reply, testing::HasSubstr(R"("cause":"rounded-x")"));
    EXPECT_EQ(reply, ask("diff", {scene, picture}));
  }
}

const std::string kTwoTriangles = "3 1 0.6 0.2\n0 0\n39 13\n0 39\n3 0 1 0\n36 36\n38 36\n36 39\n";
// The first alone, with two vertices 0.002 lower. So it has the pixel (0, 39), as rounding allows.
const std::string kRoundedTriangle = "3 1 0.6 0.2\n0 0\n39 13.002\n0 39.002\n";

TEST(Diagnosis, NamesNoMistakeForAPixelThatRoundingExcuses) {
  for (const std::string other : {"", "flipped-y", "shifted:x1y0", "wrong-background"}) {
    const Image picture =
        rendered(kRoundedTriangle, other.empty() ? RawOptions() : RawOptions{{"variant", other}});
    const Verdict verdict = verdict_on(kTwoTriangles, picture);
    EXPECT_TRUE(names(verdict, "only-first-polygon")) << other;
    EXPECT_FALSE(names(verdict, "inclusive-bottom")) << other;
  }
  EXPECT_TRUE(
      verdict_on(kTwoTriangles, rendered(kRoundedTriangle), {{"allow", "only-first-polygon"}})
          .pass);
}

// The missing triangle has 2 + 2 + 1 pixels, and 13 samples lie on the edge that has moved down.
TEST(Diagnosis, GivesACausesShareOfAllPixelsThatTheMatchCountsWrong) {
  const Verdict verdict =
      verdict_on(kTwoTriangles, rendered(kRoundedTriangle), {{"match", "pixel"}});
  ASSERT_TRUE(names(verdict, "only-first-polygon"));
  EXPECT_EQ(verdict.pixels.wrong(), 5 + 13);
  EXPECT_DOUBLE_EQ(verdict.diagnosis[0].explains, 5.0 / 18);
}

TEST(Catalogue, DrawsATransparentBackgroundUnderDotsToo) {
  const Image dots = rendered(kTriangle, {{"variant", "wrong-background:alpha"}, {"view", "dots"}});
  EXPECT_EQ(channel_of(dots.at(360, 360), 3), 0);  // the middle of a dot, at 12 to a pixel
}

// No painted pixel is right until all three are undone.
TEST(Diagnosis, NamesThreeMistakesThatLeaveNoPixelRight) {
  const std::string scene = "3 1 0.5 0\n2 3\n40 8\n9 22\n";
  const Bugs bugs{{"wrong-background", 0}, {"flipped-y", 0}, {"swapped-channels", 0}};
  const Verdict verdict = verdict_on(scene, draw_with_bugs(scene_of(scene), Style::stepping, bugs));
  EXPECT_EQ(verdict.score, 0);
  for (const auto& [bug, way] : bugs) EXPECT_TRUE(names(verdict, bug)) << bug;
}

// From black in row 0 to white in row 4, so row 1 is 64, and one step on it is 128.
TEST(Catalogue, AProgramThatStepsFirstStepsItsColorsToo) {
  const std::string scene = R"({"shapes": [{"points": [[0, 0], [4, 0], [4, 4], [0, 4]],
      "colors": ["#000000", "#000000", "#ffffff", "#ffffff"]}]})";
  EXPECT_EQ(rendered(scene, {{"variant", "step-before-fill"}}).at(2, 1), make_pixel(128, 128, 128));
}

}  // namespace
}  // namespace pgon::test
