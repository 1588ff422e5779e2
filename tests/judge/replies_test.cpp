// The replies of diff, audit and mistakes, and the ways to them.

#include <fmt/core.h>

#include "tests/judge/asking.h"
#include "tests/support/png.h"
#include "tests/support/server.h"
#include "tests/support/shell.h"

namespace pgon::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

const std::string kLongPlots =
    "1 1\n2 1\n3 1\n4 1\n5 1\n1 2\n2 2\n3 2\n4 2\n1 3\n2 3\n3 3\n1 4\n2 4\n";

TEST(Diff, CountsAndListsTheWrongPixels) {
  EXPECT_THAT(
      ask("diff", {kTriangle, kLongPlots}),
      StartsWith(
          R"({"pass":false,"exact":false,"score":0.714,"width":50,"height":50,"pixels":)"
          R"({"painted":14,"wrong":4,"missing":0,"extra":4,"wrong_color":0,"excused":0},)"
          R"("skipped_lines":0,"first_wrong":[{"x":5,"y":1,"shape":0,"expected":"#000000ff",)"
          R"("actual":"#ff0000ff"},)"));
}

TEST(Diff, TakesAPicturesCommonestColourForItsBackground) {
  const std::string reference = "P2 3 2 255 9 9 9 9 200 200";
  const std::string answer = "P2 3 2 255 9 9 9 9 200 9";
  EXPECT_THAT(ask("diff", {reference, answer}), HasSubstr(R"("painted":2,"wrong":1,"missing":1)"));
  EXPECT_THAT(ask("diff", {reference, answer}, {{"background", "c8c8c8"}}),
              HasSubstr(R"("painted":5,"wrong":1,"missing":0,"extra":1)"));
}

// One colour leads clearly in the first picture, and by two pixels in the second.
TEST(Diff, FindsTheCommonestColourOfALargePicture) {
  constexpr int kPixels = 400 * 400;
  for (const int dark : {kPixels / 4, kPixels / 2 - 1}) {
    const std::string picture =
        "P5 400 400 255\n" + std::string(dark, 'A') + std::string(kPixels - dark, 'z');
    EXPECT_THAT(ask("diff", {picture, picture}), HasSubstr(fmt::format(R"("painted":{},)", dark)));
  }
}

TEST(Diff, MarksWrongPixelsInThePicture) {
  const auto amber_in = [](const RawOptions& options) {
    const DecodedPng sheet = decode_png(ask("diff", {kTriangle, kLongPlots}, options));
    return std::ranges::count(sheet.pixels, make_pixel(255, 176, 0));
  };
  // Only the legend has that colour once the extra pixels are allowed.
  EXPECT_GT(amber_in({{"format", "png"}}),
            amber_in({{"format", "png"}, {"allow", "inclusive-right"}}) + 4 * 30);
}

TEST(Diff, ListsEveryMarkAsSpans) {
  const std::string reference = "P2 5 2 255  0 9 9 9 0  0 0 0 0 9";
  const std::string answer = "P2 5 2 255  0 0 0 99 9  9 0 0 0 9";
  EXPECT_THAT(ask("diff", {reference, answer}, {{"marks", "true"}, {"origin", "bottom-left"}}),
              HasSubstr(R"(,"marks":{"origin":"bottom-left","missing":[[1,1,3]],)"
                        R"("extra":[[0,0,1],[1,4,5]],"wrong_color":[[1,3,4]],"excused":[]}})"));
  EXPECT_THAT(ask("diff", {reference, reference}, {{"marks", "true"}}),
              HasSubstr(R"("missing":[],"extra":[],"wrong_color":[],"excused":[]}})"));
}

TEST(Diff, GivesEitherPictureAsItWasCompared) {
  const auto panel = [](const char* name) {
    const RawOptions options{
        {"format", "png"}, {"panel", name}, {"scale", "2"}, {"origin", "bottom-left"}};
    return decode_png(ask("diff", {"P2 1 2 255 1 2", "P2 2 4 255 3 3 3 3 4 4 4 4"}, options))
        .pixels;
  };
  EXPECT_THAT(panel("expected"), testing::ElementsAre(0xff010101, 0xff020202));
  EXPECT_THAT(panel("actual"), testing::ElementsAre(0xff030303, 0xff040404));
}

TEST(Diff, RefusesAnUnknownMistakeAndOffersTheNearest) {
  EXPECT_THAT(refusal([] { ask("diff", {kTriangle, kLongPlots}, {{"allow", "fliped-y"}}); }),
              HasSubstr("flipped-y"));
}

TEST(Diff, IsReachedOverHttpAndAsACommand) {
  const TestServer server;
  write_file(server.folder() / "scene.pgon", kTriangle);
  write_file(server.folder() / "plots.txt", kLongPlots);
  const std::string parts = "-F reference=@scene.pgon -F actual=@plots.txt";
  const HttpReply reply = server.curl("/v1/diff?check=true", parts);
  EXPECT_EQ(reply.status, 409);
  EXPECT_EQ(server.curl("/v1/diff", parts).status, 200);
  EXPECT_EQ(server.curl("/v1/diff?check=true&allow=inclusive-right", parts).status, 200);
  EXPECT_THAT(server.curl("/v1/mistakes").body, HasSubstr(R"("cause":"depth-reversed")"));

  const auto run = [&](std::string_view words) {
    return shell(fmt::format("pgon diff scene.pgon {}", words), server.folder());
  };
  EXPECT_EQ(run("plots.txt --format json").out, reply.body);
  EXPECT_THAT(run("plots.txt").out, StartsWith("FAIL, score 0.714"));
  EXPECT_EQ(run("plots.txt").exit_code, 1);
  EXPECT_EQ(run("plots.txt --max-wrong 4").exit_code, 0);
  EXPECT_EQ(run("absent.png").exit_code, 2);
}

// Two squares side by side: columns 1 and 2, and 3 and 4, of rows 1 and 2.
const std::string kSquares = "4\n1 1\n3 1\n3 3\n1 3\n4\n3 1\n5 1\n5 3\n3 3\n";

std::string audit_of(std::string_view first, std::string_view second) {
  return ask("audit",
             {kSquares, fmt::format(R"({{"shapes": [{{"spans": [{}]}}, {{"spans": [{}]}}]}})",
                                    first, second)});
}

TEST(Audit, FindsPixelsGivenTwiceLeftOutOrAstray) {
  EXPECT_EQ(audit_of("[1,1,3], [2,1,3]", "[1,3,5], [2,3,5]"),
            "{\"pass\":true,\"twice\":[],\"gaps\":[],\"strays\":[]}\n");
  EXPECT_EQ(audit_of("[1,1,4], [2,1,2]", "[1,3,5], [2,3,5], [2,7,8]"),
            R"({"pass":false,"twice":[{"x":3,"y":1,"shapes":[0,1]}],)"
            R"("gaps":[{"x":2,"y":2,"shapes":[0]}],"strays":[{"x":7,"y":2,"shapes":[1]}]})"
            "\n");
}

TEST(Audit, AcceptsEitherSampleAndPlotLists) {
  const std::string scene = "3\n2 2\n11.5 5\n2 9\n3\n2 2\n11.5 5\n11 0\n";
  for (const std::string sample : {"corner", "center"}) {
    const std::string spans = ask("spans", {scene}, {{"sample", sample}});
    EXPECT_THAT(ask("audit", {scene, spans}), HasSubstr(R"("pass":true)"));
  }
  const std::string plots = "polygon\n1 1\n2 1\n1 2\n2 2\npolygon\n3 1\n4 1\n3 2\n";
  EXPECT_THAT(ask("audit", {kSquares, plots}), HasSubstr(R"("gaps":[{"x":4,"y":2,)"));
  EXPECT_THAT(refusal([] { ask("audit", {kSquares, "1 1\n"}); }), HasSubstr("`polygon`"));
}

TEST(Audit, PassesTheEngineOnEveryKindOfShape) {
  const std::string scene = R"({"shapes": [
      {"type": "circle", "center": [20, 20], "radius": 5},
      {"type": "ellipse", "center": [24.5, 22], "radii": [13, 6.5], "outline": "#ff0000"},
      {"type": "polyline", "points": [[1, 3.6], [40, 30], [2.2, 44]]},
      {"points": [[5, 15], [45, 25], [9, 40]], "pattern": ["10", "01"]},
      {"type": "flood-fill", "seed": [48, 2]}]})";
  for (const std::string sample : {"corner", "center"}) {
    for (const std::string ties : {"xmin-ymin", "xmax-ymax"}) {
      EXPECT_EQ(ask("audit", {scene}, {{"sample", sample}, {"ties", ties}}),
                "{\"pass\":true,\"twice\":[],\"gaps\":[],\"strays\":[]}\n");
    }
  }
  const std::string reply = ask("audit", {scene, "polygon\n15 15\n"});
  EXPECT_THAT(reply, HasSubstr(R"({"x":18,"y":16,"shapes":[0,1]})"));
  EXPECT_THAT(reply, HasSubstr(R"("strays":[{"x":15,"y":15,"shapes":[0]}])"));
}

}  // namespace
}  // namespace pgon::test
