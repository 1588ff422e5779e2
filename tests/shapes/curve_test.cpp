#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <numbers>

#include "tests/shapes/asking.h"
#include "tests/shapes/definitions.h"

namespace pgon::test {
namespace {

using oracle::kOne;
using oracle::PixelSet;
using oracle::Point;

struct RandomEllipse {
  Point center, radii;

  // Whole numbers put samples on the curve, and a huge one leaves a double few bits to spare.
  RandomEllipse(oracle::SceneMaker& maker, const oracle::Scene& scene, int largest) {
    const std::int64_t step = std::array{kOne, kOne, kOne / 2, kOne / 256}[maker.between(0, 3)];
    const auto up_to = [&](int size) { return maker.between(0, size * kOne / step) * step; };
    center = {up_to(scene.width), up_to(scene.height)};
    radii = {up_to(26) + step, up_to(scene.height) + step};
    if (maker.one_in(2)) radii.y = radii.x;
    if (!maker.one_in(5)) return;
    const std::int64_t fifth = up_to(largest / 5) + step;
    radii = {5 * fifth, 5 * fifth};
    const Point way = std::array<Point, 3>{{{3, 4}, {0, -5}, {-5, 0}}}[maker.between(0, 2)];
    center = {center.x + way.x * fifth, center.y + way.y * fifth};
  }

  std::string json(const std::string& more = "") const {
    return fmt::format(R"({{"type":"ellipse",{}"center":{},"radii":{}}})", more,
                       oracle::text_of(center), oracle::text_of(radii));
  }
};

TEST(Ellipse, CoversTheSamplesInsideTheTrueCurve) {
  for (int seed = 0; seed < 3000; ++seed) {
    use_target_for(seed / 16);
    oracle::SceneMaker maker(seed);
    const oracle::Scene scene = maker.canvas(40, seed % 23 == 0 ? 400 : 40, seed);
    const RandomEllipse ellipse(maker, scene, 990'000);
    const std::string json = oracle::json_with(scene, ellipse.json());
    ASSERT_EQ(spans_of(list_of(json))[0],
              oracle::runs_of(oracle::ellipse_pixels(scene, ellipse.center, ellipse.radii)))
        << json;
  }
}

TEST(Ellipse, RoundsItsCentreAndRadiiAndMayBeEmpty) {
  const auto spans = spans_of(list_of(scene_of(
      R"({"type":"circle","center":[2.001,1.999],"radius":1.0019},
         {"type":"circle","center":[2,2],"radius":1.002},
         {"type":"circle","center":[2,2],"radius":0},
         {"type":"ellipse","center":[5,5],"radii":[2,0],"fill":false})")));
  EXPECT_EQ(spans,
            (std::vector<SpanList>{
                {{1, 2, 3}, {2, 1, 3}}, {{1, 2, 3}, {2, 1, 4}, {3, 2, 3}}, {}, {{5, 3, 8}}}));
}

TEST(Ellipse, AsALineTakesTheSamplesNearestToItsCrossings) {
  for (int seed = 0; seed < 1500; ++seed) {
    use_target_for(seed / 16);
    oracle::SceneMaker maker(seed);
    const int pen = seed % 3 == 0 ? int(maker.between(2, 7)) : 1;
    const oracle::Scene scene = maker.canvas(40 / pen, (seed % 23 == 0 ? 400 : 40) / pen, seed);
    const RandomEllipse ellipse(maker, scene, 990'000 / pen);
    const std::string json =
        oracle::json_with(scene, ellipse.json(R"("fill":false,"opacity":0.4,)"),
                          fmt::format(R"("antialias":{},)", pen));
    oracle::Scene fine = scene;
    fine.width *= pen;
    fine.height *= pen;
    const auto scaled = [&](Point point) { return Point{point.x * pen, point.y * pen}; };
    const PixelSet expected =
        oracle::ellipse_curve_pixels(fine, scaled(ellipse.center), scaled(ellipse.radii), pen);
    const DisplayList list = list_of(json);
    ASSERT_EQ(spans_of(list)[0], oracle::runs_of(expected)) << json;
    if (pen > 1) continue;
    Image once(scene.width, scene.height, kBlackPixel);
    for (const auto& [y, x] : expected) once.at(x, y) = make_pixel(102, 102, 102);
    ASSERT_TRUE(image_of(list) == once) << json;
  }
}

// The seeded tests above hold the spans to the definition.
TEST(Curve, IsPlottedWhereItsSpansAre) {
  for (int seed = 0; seed < 3000; ++seed) {
    use_target_for(seed / 16);
    oracle::SceneMaker maker(seed);
    const oracle::Scene scene =
        maker.canvas(seed % 3 == 0 ? 400 : 40, seed % 2 == 0 ? 400 : 40, seed);
    RandomEllipse ellipse(maker, scene, 990'000);
    if (seed % 7 == 0) ellipse.radii.x = maker.between(1, 600) * kOne / 2;
    if (seed % 11 == 0) ellipse.radii.y = maker.between(1, 600) * kOne / 256;
    const std::vector<Point> points = random_points(maker, scene, 4);
    const std::string json = oracle::json_with(
        scene, seed % 5 == 0 ? R"({"type":"spline","points":)" + oracle::text_of(points) + "}"
                             : ellipse.json(R"("fill":false,)"));
    const DisplayList list = list_of(json);
    ASSERT_TRUE(shows_only(image_of(list), spans_of(list)[0])) << json;
  }
}

TEST(Ellipse, AsALineIsTheMidpointCircleOnWholeNumbers) {
  for (int radius = 1; radius < 100; ++radius) {
    PixelSet expected;
    for (int x = 0, y = radius, decision = 1 - radius; x <= y; ++x) {
      for (int mirror = 0; mirror < 4; ++mirror) {
        const int across = mirror % 2 == 0 ? x : -x;
        const int down = mirror < 2 ? y : -y;
        expected.insert({{100 + across, 100 + down}, {100 + down, 100 + across}});
      }
      decision += decision < 0 ? 2 * x + 3 : 2 * (x - y--) + 5;
    }
    const std::string circle =
        fmt::format(R"({{"type":"circle","center":[100,100],"radius":{},"fill":false}})", radius);
    const DisplayList list = list_of(scene_of(circle, R"("width":200,"height":200,)"));
    ASSERT_EQ(spans_of(list)[0], oracle::runs_of(expected)) << radius;
    ASSERT_TRUE(shows_only(image_of(list), oracle::runs_of(expected))) << radius;
  }
}

TEST(Ellipse, StaysTrueUnderTransformsThatKeepItUpright) {
  const auto spans = spans_of(list_of(scene_of(
      R"({"type":"ellipse","center":[25,20],"radii":[15,20]},
         {"type":"ellipse","center":[0,0],"radii":[4,3],
          "transform":[{"rotate":90},{"scale":5},{"translate":[25,20]}]},
         {"type":"group","transform":[{"scale":[3,4]},{"translate":[25,20]}],
          "shapes":[{"type":"circle","center":[0,0],"radius":5,"transform":[{"rotate":17}]}]})")));
  const oracle::Scene scene{.width = 50, .height = 50};
  const SpanList expected = oracle::runs_of(
      oracle::ellipse_pixels(scene, {25 * kOne, 20 * kOne}, {15 * kOne, 20 * kOne}));
  EXPECT_EQ(spans, std::vector(3, expected));
}

TEST(Ellipse, WithSegmentsIsThatRegularPolygon) {
  const auto spans = spans_of(list_of(scene_of(
      R"({"type":"ellipse","center":[20,20],"radii":[10,6],"segments":4},
         {"points":[[30,20],[20,26],[10,20],[20,14]]},
         {"type":"circle","center":[20,20],"radius":10,"segments":6},
         {"points":[[30,20],[25,28.660254],[15,28.660254],[10,20],[15,11.339746],[25,11.339746]]})")));
  EXPECT_EQ(spans[0], spans[1]);
  EXPECT_EQ(spans[2], spans[3]);
}

using Curve = std::function<Vec2(double)>;  // of 0..1

// The greatest distance from one of `points` to the chain.
double distance(const std::vector<Vec2>& points, const std::vector<Vec2>& chain) {
  double greatest = 0;
  for (const Vec2 p : points) {
    double least = 1e300;
    for (std::size_t i = 1; i < chain.size() && least > greatest; ++i) {
      const Vec2 way{chain[i].x - chain[i - 1].x, chain[i].y - chain[i - 1].y};
      const Vec2 to{p.x - chain[i - 1].x, p.y - chain[i - 1].y};
      const double t = std::clamp(
          (to.x * way.x + to.y * way.y) / (way.x * way.x + way.y * way.y + 1e-30), 0.0, 1.0);
      least = std::min(least, std::pow(to.x - t * way.x, 2) + std::pow(to.y - t * way.y, 2));
    }
    greatest = std::max(greatest, least);
  }
  return std::sqrt(greatest);
}

void expect_flattened(const std::string& json, const Curve& curve) {
  const DisplayList list = list_of(json);
  std::vector<Vec2> flat;
  for (const Corner corner : list.corners_of(list.items[0])) {
    const FixedPoint at = list.vertices[corner.vertex()];
    flat.push_back({double(at.x) / kGrid, double(at.y) / kGrid});
  }
  std::vector<Vec2> dense;
  for (int i = 0; i <= 4200; ++i) dense.push_back(curve(i / 4200.0));
  EXPECT_LE(distance(dense, flat), 1.0 / 256) << json;
  EXPECT_LE(distance(flat, dense), 1.0 / 256) << json;
}

// The weights of a piece's four control points.
std::array<double, 4> basis_at(std::string_view basis, double t) {
  const double s = 1 - t;
  if (basis == "bezier") return {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
  if (basis == "b-spline") {
    return {s * s * s / 6, (3 * t * t * t - 6 * t * t + 4) / 6, (3 * s * s * s - 6 * s * s + 4) / 6,
            t * t * t / 6};
  }
  return {-t * s * s / 2, (3 * t * t * t - 5 * t * t + 2) / 2, (3 * s * s * s - 5 * s * s + 2) / 2,
          -s * t * t / 2};
}

TEST(Spline, IsWithinA256thOfItsCurve) {
  for (int seed = 0; seed < 36; ++seed) {
    oracle::SceneMaker maker(seed);
    const std::string_view basis = std::array{"bezier", "b-spline", "catmull-rom"}[seed % 3];
    const bool closed = seed / 3 % 2 == 1;
    const int count = closed ? 6 : 7;
    std::vector<Point> points(count);
    for (Point& point : points)
      point = {maker.between(12, 38) * kOne, maker.between(12, 38) * kOne};
    const int stride = basis == "bezier" ? 3 : 1;
    const bool inner = basis == "b-spline" && !closed;
    const int pieces = stride == 3 ? 2 : inner ? 4 : 6;
    const int first = stride == 3 || inner ? 0 : -1;
    const auto curve = [&](double u) {
      const int piece = std::min(int(u * pieces), pieces - 1);
      Vec2 sum{};
      for (int i = 0; i < 4; ++i) {
        const int index = first + piece * stride + i;
        const Point p = points[closed ? (index + count) % count : std::clamp(index, 0, count - 1)];
        const double weight = basis_at(basis, u * pieces - piece)[i] / kOne;
        sum = {sum.x + weight * double(p.x), sum.y + weight * double(p.y)};
      }
      return sum;
    };
    expect_flattened(
        scene_of(fmt::format(R"({{"type":"spline","basis":"{}","closed":{},"points":{}}})", basis,
                             closed, oracle::text_of(points))),
        curve);
  }
}

TEST(Spline, OfThreePointsIsQuadraticAndIsFlattenedAfterItsTransform) {
  expect_flattened(
      scene_of(
          R"({"type":"spline","points":[[0,0],[0.01,0.04],[0.02,0]],"transform":[{"scale":2000}]})"),
      [](double t) { return Vec2{40 * t, 160 * t * (1 - t)}; });
}

TEST(Ellipse, IsWithinA256thWhenRotatedOrSeenThroughACamera) {
  constexpr double kTurn = 2 * std::numbers::pi;
  expect_flattened(scene_of(R"({"type":"ellipse","center":[0,0],"radii":[20,7],
                               "transform":[{"rotate":30},{"translate":[25,25]}]})"),
                   [&](double t) {
                     const Vec2 p{20 * std::cos(kTurn * t), 7 * std::sin(kTurn * t)};
                     const double cosine = std::sqrt(0.75);
                     return Vec2{25 + cosine * p.x - p.y / 2, 25 + p.x / 2 + cosine * p.y};
                   });
  // On the floor, one below an eye that looks along -z with a field of 90 degrees.
  expect_flattened(
      scene_of(R"({"type":"circle","center":[0,0],"radius":1.5,
                   "transform":[{"rotate":90,"axis":[1,0,0]},{"translate":[0,-1,-3]}]})",
               R"("camera":{"eye":[0,0,0],"target":[0,0,-1],"fov":90,"near":0.1,"far":10},)"),
      [&](double t) {
        const double away = 3 - 1.5 * std::sin(kTurn * t);
        return Vec2{25 + 25 * 1.5 * std::cos(kTurn * t) / away, 25 + 25 / away};
      });
}

TEST(Spline, TakesFewPointsOutsideTheCanvas) {
  const DisplayList list = list_of(scene_of(
      R"({"type":"spline","points":[[25,25],[900000,0],[-900000,900000],[25,25]],"closed":true})"));
  EXPECT_LT(list.vertices.size(), 100U);
}

TEST(Spline, AsALineHoldsAFloodFill) {
  for (int seed = 0; seed < 300; ++seed) {
    oracle::SceneMaker maker(seed);
    const auto up_to = [&](int low, int high) {
      return double(maker.between(100 * low, 100 * high)) / 100;
    };
    const std::string json = scene_of(fmt::format(
        R"({{"type":"spline","basis":"b-spline","closed":true,"fill":false,
             "points":[[{},{}],[{},{}],[{},{}],[{},{}]]}},
           {{"type":"flood-fill","seed":[25,25],"color":"#ff0000"}})",
        up_to(0, 12), up_to(0, 12), up_to(38, 50), up_to(0, 12), up_to(38, 50), up_to(38, 50),
        up_to(0, 12), up_to(38, 50)));
    const Image image = image_of(list_of(json));
    ASSERT_EQ(image.at(25, 25), kRedPixel) << json;
    ASSERT_EQ(image.at(0, 0), kBlackPixel) << json;
  }
}

TEST(Spline, WithTheWrongNumberOfPointsIsRefused) {
  EXPECT_EQ(
      refusal("render", scene_of(R"({"type":"spline","points":[[0,0],[1,1],[2,2],[3,3],[4,4]]})")),
      "/shapes/0: a Bezier spline has 4 points and 3 more for each further piece, or 3 for a "
      "quadratic curve; found 5");
  EXPECT_EQ(refusal("render", scene_of(R"({"type":"spline","basis":"b-spline","points":[]})")),
            "/shapes/0: a B-spline needs at least 4 points, or 3 if it is closed; found 0");
  EXPECT_EQ(
      refusal("render", scene_of(R"({"type":"spline","basis":"catmull-rom","points":[[1,1]]})")),
      "/shapes/0: a Catmull-Rom spline needs at least 2 points; found 1");
}

// At t the line has x = 48 t and z = 300 t (1 - t), so it is behind z = 50 from x = 10.1 to 37.9.
TEST(Spline, ThatIsStraightOnTheCanvasStillBendsInDepth) {
  const Image image = image_of(list_of(scene_of(
      R"({"type":"spline","points":[[0,2,0],[16,2,100],[32,2,100],[48,2,0]],"color":"#ff0000"},
         {"points":[[0,0,50],[50,0,50],[50,5,50],[0,5,50]],"color":"#0000ff"})")));
  for (int x = 0; x <= 48; ++x)
    EXPECT_EQ(image.at(x, 2), x <= 10 || x >= 38 ? kRedPixel : kBluePixel) << x;
}

}  // namespace
}  // namespace pgon::test
