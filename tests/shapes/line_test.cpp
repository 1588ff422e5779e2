#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/shapes/asking.h"
#include "tests/shapes/definitions.h"

namespace pgon::test {
namespace {

using oracle::kOne;
using oracle::PixelSet;
using oracle::Point;

std::string polyline(const std::vector<Point>& points, const std::string& more = "") {
  return fmt::format(R"({{"type":"polyline",{}"points":{}}})", more, oracle::text_of(points));
}

PixelSet chain_pixels(const oracle::Scene& scene, const std::vector<Point>& points, int pen = 1) {
  PixelSet pixels;
  for (std::size_t i = 1; i < points.size(); ++i) {
    pixels.merge(oracle::segment_pixels(scene, points[i - 1], points[i], pen));
  }
  return pixels;
}

TEST(Line, TakesTheNearestSamplesInEitherDirection) {
  for (int seed = 0; seed < 1500; ++seed) {
    use_target_for(seed);
    oracle::SceneMaker maker(seed);
    const oracle::Scene scene =
        maker.canvas(seed % 9 == 0 ? 400 : 40, seed % 20 == 0 ? 400 : 40, seed);
    std::vector<Point> points = random_points(maker, scene, int(maker.between(2, 5)));
    const std::string open = polyline(points);
    const std::string closed = polyline(points, R"("closed":true,)");
    const SpanList expected = oracle::runs_of(chain_pixels(scene, points));
    ASSERT_TRUE(shows_only(image_of(list_of(oracle::json_with(scene, open))), expected)) << open;
    std::ranges::reverse(points);
    const std::string json = oracle::json_with(scene, open + "," + polyline(points) + "," + closed);
    points.push_back(points.front());
    ASSERT_EQ(spans_of(list_of(json)),
              (std::vector{expected, expected, oracle::runs_of(chain_pixels(scene, points))}))
        << json;
  }
}

// Short segments are set up together, in doubles. These are about as long as those can be, cross
// bands and sides, and pass half-way between two pixels or one grid step beside that.
TEST(Line, ManyShortOnesAreExact) {
  constexpr std::int64_t kStep = kOne / 4'000'000;
  for (int seed = 0; seed < 160; ++seed) {
    use_target_for(seed / 2);
    oracle::SceneMaker maker(seed);
    const oracle::Scene scene{.width = 300, .height = 420, .center = seed % 2 == 0};
    const auto halves = [&](int low, int high) {
      return maker.between(2 * low, 2 * high) * kOne / 2 +
             (seed % 3 == 0 ? 0 : maker.between(-1, 1) * kStep);
    };
    std::string shapes;
    PixelSet expected;
    for (int i = 0; i < 90; ++i) {
      const int reach = i % 2 == 0 ? 65 : 4;
      const Point from{halves(-30, scene.width + 30), halves(-30, scene.height + 30)};
      const std::vector<Point> ends{
          from, {from.x + halves(-reach, reach), from.y + halves(-reach, reach)}};
      shapes += (i > 0 ? "," : "") + polyline(ends);
      expected.merge(chain_pixels(scene, ends));
    }
    const std::string json = oracle::json_with(scene, shapes);
    ASSERT_TRUE(shows_only(image_of(list_of(json)), oracle::runs_of(expected))) << json;
  }
}

TEST(Line, IsExactAtTheLimitOfCoordinates) {
  for (int seed = 0; seed < 300; ++seed) {
    oracle::SceneMaker maker(seed);
    const oracle::Scene scene = maker.canvas(seed % 2 == 0 ? 30 : 400, 300, seed);
    const Point middle{maker.between(0, 2 * scene.width) * kOne / 2,
                       maker.between(0, 2 * scene.height) * kOne / 2};
    // Some are all but level, or all but upright.
    const std::int64_t side = maker.one_in(2) ? 3 : std::int64_t{999'000} * 4'000'000;
    Point half{999'000 * kOne, maker.between(-side, side) * (kOne / 4'000'000)};
    if (maker.one_in(3)) std::swap(half.x, half.y);
    const std::vector<Point> ends{{middle.x - half.x, middle.y - half.y},
                                  {middle.x + half.x, middle.y + half.y}};
    const std::string json = oracle::json_with(scene, polyline(ends));
    const SpanList expected = oracle::runs_of(chain_pixels(scene, ends));
    ASSERT_EQ(spans_of(list_of(json))[0], expected) << json;
    ASSERT_TRUE(shows_only(image_of(list_of(json)), expected)) << json;
  }
}

// With an odd run, no column has the line half-way between two rows.
TEST(Line, BetweenWholePointsIsBresenhams) {
  for (int run = 1; run < 40; run += 2) {
    for (int rise = 0; rise <= run; ++rise) {
      PixelSet expected;
      for (int x = 0, y = 0, decision = 2 * rise - run; x <= run; ++x, decision += 2 * rise) {
        expected.emplace(y + 3, x + 2);
        if (decision <= 0) continue;
        ++y;
        decision -= 2 * run;
      }
      const std::string line =
          polyline({{2 * kOne, 3 * kOne}, {(2 + run) * kOne, (3 + rise) * kOne}});
      ASSERT_EQ(spans_of(list_of(scene_of(line)))[0], oracle::runs_of(expected)) << line;
    }
  }
}

TEST(Line, HalfwayGoesToTheLargerCoordinate) {
  const auto spans = spans_of(list_of(scene_of(
      R"({"type":"polyline","points":[[0,0],[2,1]]},{"type":"polyline","points":[[0,1],[2,0]]},
         {"type":"polyline","points":[[4,4]]})")));
  EXPECT_EQ(spans,
            (std::vector<SpanList>{{{0, 0, 1}, {1, 1, 3}}, {{0, 2, 3}, {1, 0, 2}}, {{4, 4, 5}}}));
}

TEST(Line, ALongTranslucentPolylinePaintsEachPixelOnce) {
  for (int seed = 0; seed < 12; ++seed) {
    use_target_for(seed);
    oracle::SceneMaker maker(seed);
    oracle::Scene scene{.width = 70, .height = 420, .center = seed % 2 == 0};
    std::vector<Point> points{{0, 0}};
    while (points.size() < 200) {
      points.push_back({maker.between(0, 4 * scene.width) * kOne / 4,
                        points.back().y + maker.between(-40, 56) * kOne / 4});
    }
    Image expected(scene.width, scene.height, kBlackPixel);
    for (const auto& [y, x] : chain_pixels(scene, points))
      expected.at(x, y) = make_pixel(102, 102, 102);
    scene.by_depth = seed % 3 == 0;
    const std::string json = oracle::json_with(scene, polyline(points, R"("opacity":0.4,)"));
    ASSERT_TRUE(image_of(list_of(json)) == expected) << json;
  }
}

// Lines, small triangles and other polygons reach the painter through different queues.
TEST(Line, KeepsItsPlaceInTheDrawingOrder) {
  for (int seed = 0; seed < 200; ++seed) {
    use_target_for(seed);
    oracle::SceneMaker maker(seed);
    std::string shapes;
    for (int i = 1; i < 120; ++i) {
      const auto near = [&] {
        return Point{maker.between(0, 12) * kOne, maker.between(0, 9) * kOne};
      };
      const std::array forms{
          R"("type":"polyline","points":)" + oracle::text_of({near(), near(), near()}),
          R"("type":"polyline","points":)" + oracle::text_of({near(), {70 * kOne, 5 * kOne}}),
          R"("type":"circle","fill":false,"radius":4,"center":)" + oracle::text_of(near()),
          R"("type":"circle","fill":false,"radius":2.5,"center":)" + oracle::text_of(near()),
          R"("points":)" + oracle::text_of({near(), near(), near()}),
          R"("points":)" + oracle::text_of({near(), near(), near(), near()})};
      // Some scenes end with enough triangles in a row to fill their queue.
      const bool triangle = seed % 2 == 0 && i > 20;
      shapes += fmt::format(R"({}{{"color":"#{:02x}0000",{}}})", i > 1 ? "," : "", i,
                            forms[triangle ? 4 : maker.between(0, forms.size() - 1)]);
    }
    const DisplayList list = list_of(scene_of(shapes, R"("width":80,"height":12,)"));
    Image expected(80, 12, kBlackPixel);
    int red = 0;
    for (const SpanList& spans : spans_of(list)) {
      ++red;
      for (const auto [y, begin, end] : spans) {
        std::fill_n(&expected.at(begin, y), end - begin, make_pixel(red, 0, 0));
      }
    }
    ASSERT_TRUE(image_of(list) == expected) << shapes;
  }
}

TEST(Line, StaysOnePixelWideUnderAntialiasing) {
  for (int seed = 0; seed < 400; ++seed) {
    use_target_for(seed);
    oracle::SceneMaker maker(seed);
    const oracle::Scene scene = maker.canvas(12, 12, seed);
    const int pen = int(maker.between(2, 16));
    std::vector<Point> points = random_points(maker, scene, 3);
    const std::string json =
        oracle::json_with(scene, polyline(points), fmt::format(R"("antialias":{},)", pen));
    oracle::Scene fine = scene;
    fine.width *= pen;
    fine.height *= pen;
    for (Point& point : points) point = {point.x * pen, point.y * pen};
    ASSERT_EQ(spans_of(list_of(json))[0], oracle::runs_of(chain_pixels(fine, points, pen))) << json;
  }
}

TEST(Line, OnWholeCoordinatesIsNotBlurredByAntialiasing) {
  const std::string box = R"({"points":[[2,3],[9,3],[9,7],[2,7]],"fill":false})";
  EXPECT_TRUE(image_of(list_of(scene_of(box, R"("antialias":4,)"))) ==
              image_of(list_of(scene_of(box))));
}

TEST(Line, InterpolatesColourAlongItsLongerAxis) {
  const Image image = image_of(list_of(scene_of(
      R"({"type":"polyline","points":[[0,0],[40,10]],"colors":["#000000","#ff0000"]},
         {"type":"polyline","points":[[45,40,0,1],[90,0,0,2]],"colors":["#000000","#0000ff"]})")));
  for (int i = 0; i <= 40; ++i) {
    EXPECT_NEAR(channel_of(image.at(i, (i + 2) / 4), 0), 255.0 * i / 40, 0.51) << i;
    const double t = i / 40.0;
    EXPECT_NEAR(channel_of(image.at(45, 40 - i), 2), 255 * (t / 2) / (1 - t + t / 2), 0.51) << i;
  }
}

TEST(Line, PassesThroughASurfaceWhereTheirDepthsMeet) {
  const Image image = image_of(list_of(scene_of(
      R"({"points":[[0,0,0.51],[50,0,0.51],[50,50,0.51],[0,50,0.51]],"color":"#0000ff"},
         {"type":"polyline","points":[[0,5,0],[40,5,1]],"color":"#ff0000"})")));
  for (int x = 0; x <= 40; ++x) EXPECT_EQ(image.at(x, 5), x <= 20 ? kRedPixel : kBluePixel) << x;
}

TEST(Outline, ShowsWholeInFrontOfItsOwnFaceUnderEveryVisibility) {
  for (int seed = 0; seed < 200; ++seed) {
    oracle::SceneMaker maker(seed);
    const oracle::Scene scene{.width = 40, .height = 40, .center = seed % 2 == 0};
    std::vector<Point> points;
    std::string text;
    for (int i = 0; i < 3; ++i) {
      points.push_back({maker.between(0, 400) * kOne / 10, maker.between(0, 400) * kOne / 10});
      text += fmt::format("{}[{},{},{}]", i > 0 ? "," : "", oracle::text_of(points[i].x),
                          oracle::text_of(points[i].y), seed % 5 == 0 ? 3 : maker.between(-9, 9));
    }
    points.push_back(points[0]);
    const std::string visibility =
        std::array{"painter", "zbuffer", "abuffer", "depth-sort"}[seed / 2 % 4];
    const std::string settings =
        fmt::format(R"("width":40,"height":40,"sample":"{}","visibility":"{}",)",
                    scene.center ? "center" : "corner", visibility);
    const std::string face = R"({"color":"#0000ff","points":[)" + text + "]}";
    Image expected = image_of(list_of(scene_of(face, settings)));
    for (const auto& [y, x] : chain_pixels(scene, points)) expected.at(x, y) = kRedPixel;
    const std::string json = scene_of(face, settings + R"("outline":"#ff0000",)");
    ASSERT_TRUE(image_of(list_of(json)) == expected) << json;
  }
}

TEST(Outline, IsHiddenByANearerShape) {
  const Image image = image_of(list_of(scene_of(
      R"({"points":[[5,5,0.5],[30,5,0.6],[5,30,0.5]],"outline":"#ff0000"},
         {"points":[[0,0,0.4],[50,0,0.4],[50,50,0.4],[0,50,0.4]],"color":"#0000ff"})")));
  EXPECT_TRUE(image == Image(50, 50, kBluePixel));
}

}  // namespace
}  // namespace pgon::test
