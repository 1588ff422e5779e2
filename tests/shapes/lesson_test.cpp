// `trace` and `explain`, through their replies.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gmpxx.h>

#include <nlohmann/json.hpp>

#include "api/formats/text.h"
#include "tests/shapes/asking.h"
#include "tests/shapes/definitions.h"
#include "tests/support/files.h"

namespace pgon::test {
namespace {

using Json = nlohmann::json;
using oracle::kOne;
using oracle::Point;
using testing::HasSubstr;

std::string hexagon() {
  return read_file(source_path("examples/hexagon.pgon"));
}

Json trace(const std::string& scene, const RawOptions& options = {}) {
  return Json::parse(ask("trace", {scene}, options));
}

Json explain(const std::string& scene, int x, int y) {
  return Json::parse(ask("explain", {scene}, {{"x", std::to_string(x)}, {"y", std::to_string(y)}}));
}

TEST(Trace, GivesTheTextbooksTables) {
  const Json reply = trace(hexagon());
  EXPECT_EQ(reply["kind"], "concave");
  EXPECT_EQ(reply["edge_table"], Json::parse(R"([
      {"edge":0,"y_first":1,"y_max":"3","x":"7","inverse_slope":"-5/2"},
      {"edge":1,"y_first":1,"y_max":"5","x":"7","inverse_slope":"3/2"},
      {"edge":5,"y_first":3,"y_max":"9","x":"2","inverse_slope":"0"},
      {"edge":2,"y_first":5,"y_max":"11","x":"13","inverse_slope":"0"},
      {"edge":4,"y_first":7,"y_max":"9","x":"7","inverse_slope":"-5/2"},
      {"edge":3,"y_first":7,"y_max":"11","x":"7","inverse_slope":"3/2"}])"));
  EXPECT_EQ(reply["rows"][0], Json::parse(R"(
      {"y":1,"active":[{"edge":0,"x":"7"},{"edge":1,"x":"7"}],"spans":[]})"));
  EXPECT_EQ(reply["rows"][7], Json::parse(R"(
      {"y":8,"spans":[[8,2,5],[8,9,13]],"active":[
       {"edge":5,"x":"2"},{"edge":4,"x":"9/2"},{"edge":3,"x":"17/2"},{"edge":2,"x":"13"}]})"));
  EXPECT_THAT(ask("trace", {hexagon()}, {{"format", "text"}}),
              testing::ContainsRegex(R"(8 +F 2, E 9/2, D 17/2, C 13 +\[2, 5\) \[9, 13\))"));
}

mpq_class exact(std::int64_t number) {
  return mpq_class(number) / kOne;
}

struct ExactEdge {
  int number;
  mpq_class top, bottom, x_at_top, slope;

  // With the row's sample, if the edge crosses it.
  std::optional<mpq_class> crossing(const oracle::Scene& scene, int row) const {
    const mpq_class y = exact(row * kOne + (scene.center ? kOne / 2 : 0));
    if (scene.owns_ymax ? y <= top || y > bottom : y < top || y >= bottom) return {};
    return mpq_class(x_at_top + (y - top) * slope);
  }
};

std::vector<ExactEdge> edges_of(const oracle::Polygon& polygon) {
  std::vector<ExactEdge> edges;
  int number = 0;
  for (const auto& contour : polygon.contours) {
    for (std::size_t i = 0; i < contour.size(); ++i, ++number) {
      oracle::Vertex a = contour[i];
      oracle::Vertex b = contour[(i + 1) % contour.size()];
      if (a.y > b.y) std::swap(a, b);
      if (a.y == b.y) continue;
      edges.push_back(
          {number, exact(a.y), exact(b.y), exact(a.x), exact(b.x - a.x) / exact(b.y - a.y)});
    }
  }
  return edges;
}

using Crossings = std::vector<std::pair<mpq_class, int>>;

Crossings crossings_in(const oracle::Scene& scene, int row) {
  Crossings crossings;
  for (const ExactEdge& edge : edges_of(scene.polygons[0])) {
    if (const auto x = edge.crossing(scene, row)) crossings.emplace_back(*x, edge.number);
  }
  std::sort(crossings.begin(), crossings.end());
  return crossings;
}

Crossings sorted_crossings(const Json& list) {
  Crossings crossings;
  for (const Json& each : list) crossings.emplace_back(each["x"].get<std::string>(), each["edge"]);
  std::sort(crossings.begin(), crossings.end());
  return crossings;
}

Json expected_edge_table(const oracle::Scene& scene) {
  std::vector<std::tuple<int, mpq_class, mpq_class, int, mpq_class>> entries;
  for (const ExactEdge& edge : edges_of(scene.polygons[0])) {
    int row = 0;
    while (row < scene.height && !edge.crossing(scene, row)) ++row;
    if (row == scene.height) continue;
    entries.emplace_back(row, *edge.crossing(scene, row), edge.slope, edge.number, edge.bottom);
  }
  std::sort(entries.begin(), entries.end());
  Json table = Json::array();
  for (const auto& [row, x, slope, number, bottom] : entries) {
    table.push_back({{"edge", number},
                     {"y_first", row},
                     {"y_max", bottom.get_str()},
                     {"x", x.get_str()},
                     {"inverse_slope", slope.get_str()}});
  }
  return table;
}

TEST(Trace, HasTheExactCrossingsAndTheSpansOfEachRow) {
  for (int seed = 0; seed < 320; ++seed) {
    oracle::SceneMaker maker(seed);
    oracle::Scene scene = maker.canvas(30, seed % 17 == 0 ? 300 : 30, seed);
    scene.polygons.push_back(maker.polygon(scene));
    const std::string json = oracle::to_json(scene);
    const Json reply = trace(json, {{"antialias", "3"}});
    ASSERT_EQ(reply["edge_table"], expected_edge_table(scene)) << json;
    SpanList spans;
    for (const Json& row : reply["rows"]) {
      ASSERT_TRUE(sorted_crossings(row["active"]) == crossings_in(scene, row["y"])) << json;
      ASSERT_TRUE(std::ranges::is_sorted(row["active"], std::less<>(), [](const Json& each) {
        return mpq_class(each["x"].get<std::string>());
      })) << json;
      for (const Json& span : row["spans"]) spans.push_back(span);
    }
    ASSERT_EQ(spans, oracle::spans(scene, scene.polygons[0])) << json;
  }
}

// By comparing every two edges of a polygon on small whole numbers that has no repeated vertex.
bool touches_itself(const std::vector<Point>& p) {
  const std::size_t n = p.size();
  const auto turn = [](Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  };
  for (std::size_t i = 0; i < n; ++i) {
    const Point a = p[i];
    const Point b = p[(i + 1) % n];
    for (std::size_t j = 0; j < n; ++j) {
      const Point c = p[j];
      const Point d = p[(j + 1) % n];
      if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) return true;
      const bool between = (a.x - c.x) * (b.x - c.x) + (a.y - c.y) * (b.y - c.y) <= 0;
      if (j != i && j != (i + 1) % n && turn(a, b, c) == 0 && between) return true;
    }
  }
  return false;
}

TEST(Trace, TellsWhetherAPolygonIntersectsItself) {
  int simple = 0;
  for (int seed = 0; seed < 4000; ++seed) {
    oracle::SceneMaker maker(seed);
    std::vector<Point> points;
    for (const std::int64_t size = maker.between(4, 7); std::ssize(points) < size;) {
      const Point next{maker.between(0, 4), maker.between(0, 4)};
      const auto repeats = [&](Point other) { return other.x == next.x && other.y == next.y; };
      if (points.empty() || (!repeats(points.back()) && !repeats(points[0])))
        points.push_back(next);
    }
    const bool expected = touches_itself(points);
    for (Point& point : points) point = {point.x * kOne, point.y * kOne};
    const std::string json = scene_of(R"({"points":)" + oracle::text_of(points) + "}");
    const Json kind = trace(json)["kind"];
    ASSERT_EQ(kind == "self-intersecting" || kind == "degenerate", expected) << json;
    simple += expected ? 0 : 1;
  }
  EXPECT_GT(simple, 400);
}

TEST(Trace, NamesTheKindOfPolygon) {
  for (const auto& [contours, kind] : std::vector<std::pair<std::string, std::string>>{
           {"[[0,0],[4,0],[8,0],[8,0],[8,8],[0,8],[0,0]]", "convex"},
           {"[[0,0],[0,8],[8,0]]", "convex"},
           {"[[0,0],[8,0],[8,8],[4,1]]", "concave"},
           {"[[0,0],[9,0],[0,9]],[[1,1],[3,1],[1,3]]", "concave"},
           {"[[0,0],[8,8],[8,0],[0,8]]", "self-intersecting"},
           {"[[5,0],[8,9],[0,3],[10,3],[2,9]]", "self-intersecting"},
           {"[[0,0],[2,2],[5,5]]", "degenerate"},
           {"[[0,0],[5,0],[5,5],[5,0]]", "degenerate"},
           {"[[3,3]]", "degenerate"},
           {"[]", "degenerate"}}) {
    EXPECT_EQ(trace(scene_of(R"({"contours":[)" + contours + "]}"))["kind"], kind) << contours;
  }
}

TEST(Trace, ChoosesAShapeAndAFace) {
  const std::string scene = scene_of(
      R"({"type":"circle","center":[5,5],"radius":3},
         {"type":"mesh","vertices":[[0,0],[4,0],[4,1],[0,1]],"faces":[[0,1,2],[0,1,2,3]],"pattern":["10"]})");
  EXPECT_EQ(trace(scene, {{"shape", "1"}, {"face", "1"}})["rows"][0]["spans"],
            Json::parse("[[0,0,1],[0,2,3]]"));
  EXPECT_THAT(refusal("trace", scene), HasSubstr("shape 0 draws no filled polygon"));
  EXPECT_THAT(refusal("trace", scene, {{"shape", "2"}}), HasSubstr("there is no shape 2"));
  EXPECT_THAT(refusal("trace", scene, {{"shape", "1"}, {"face", "2"}}), HasSubstr("no face 2"));
}

TEST(Trace, KeepsANameAsTextInSvg) {
  const std::string svg =
      ask("trace", {scene_of(R"({"name":"<script>&\u0001","points":[[1,1],[9,2],[3,9]]})")},
          {{"format", "svg"}});
  EXPECT_THAT(svg, HasSubstr("&lt;script&gt;&amp;"));
  EXPECT_EQ(svg.find_first_of('\1'), std::string::npos);
  EXPECT_THAT(svg, testing::ContainsRegex(R"(class="letter"[^>]*>C<)"));
}

TEST(Explain, GivesCrossingsCountAndTie) {
  const Json reply = explain(hexagon(), 13, 8);
  EXPECT_EQ(reply["color"], "#000000ff");
  EXPECT_EQ(reply["shapes"],
            Json::parse(R"([{"index":0,"face":0,"kind":"polygon","fill_rule":"even-odd",
      "crossings":[{"edge":5,"x":"2","direction":-1,"counted":true},
                   {"edge":4,"x":"9/2","direction":1,"counted":true},
                   {"edge":3,"x":"17/2","direction":-1,"counted":true},
                   {"edge":2,"x":"13","direction":1,"counted":true}],
      "count":0,"inside":false,"tie":{"edges":[2],"fell":"outside"},"covers":false}])"));
  const std::string text = ask(
      "explain", {hexagon()}, {{"x", "13"}, {"y", "8"}, {"format", "text"}, {"ties", "xmax-ymin"}});
  EXPECT_THAT(text, HasSubstr("Pixel (13, 8) is #3380ffff."));
  EXPECT_THAT(text, HasSubstr("3 of them are left of the sample. The count is -1, which is odd"));
  EXPECT_THAT(text, HasSubstr("exactly on edge C. With ties=xmax-ymin a shape owns its high-x and "
                              "low-y edges, so it falls inside."));
  EXPECT_THAT(refusal("explain", hexagon(), {{"x", "1"}}), HasSubstr("y is missing"));
  EXPECT_THAT(refusal("explain", hexagon(), {{"x", "16"}, {"y", "0"}}),
              HasSubstr("outside the canvas"));
}

TEST(Explain, WeighsFragmentsFromNearToFar) {
  const auto layer = [](double z, double opacity) {
    return fmt::format(R"({{"points":[[0,0,{0}],[9,0,{0}],[0,9,{0}]],"opacity":{1}}})", z, opacity);
  };
  const Json reply =
      explain(scene_of(layer(0.5, 0.3) + "," + layer(0.25, 0.8) + "," + layer(0.75, 0.5)), 2, 2);
  EXPECT_EQ(reply["fragments"], Json::parse(R"([
      {"index":1,"face":0,"color":"#ffffffcc","depth":0.25,"weight":0.8},
      {"index":0,"face":0,"color":"#ffffff4d","depth":0.5,"weight":0.06},
      {"index":2,"face":0,"color":"#ffffff80","depth":0.75,"weight":0.07}])"));
  EXPECT_EQ(reply["background"]["weight"], 0.07);
}

TEST(Explain, KnowsCurvesPatternsFillsAndAntialiasing) {
  const std::string scene = scene_of(
      R"({"type":"circle","center":[10,10],"radius":5,"pattern":["01"]},
         {"type":"polyline","points":[[0,7],[20,7]],"color":"#ff0000"},
         {"type":"flood-fill","seed":[0,0]})");
  EXPECT_EQ(explain(scene, 6, 7)["shapes"], Json::parse(R"([
      {"index":0,"kind":"ellipse","inside":true,"tie":{"edges":[],"fell":"inside"},"covers":false},
      {"index":1,"kind":"line","inside":true,"tie":null,"covers":true},
      {"index":2,"kind":"seed-fill","inside":false,"tie":null,"covers":false}])"));
  const Json half =
      explain(scene_of(R"({"points":[[0,0],[0.5,0],[0.5,9],[0,9]]})", R"("antialias":2,)"), 0, 3);
  EXPECT_EQ(half["color"], "#808080ff");
  EXPECT_EQ(half["aliased_color"], "#ffffffff");
}

TEST(Explain, AddsUpToThePixelThatIsRendered) {
  for (int seed = 0; seed < 160; ++seed) {
    oracle::SceneMaker maker(seed);
    oracle::Scene scene = maker.canvas(20, 20, seed);
    scene.by_depth = seed % 3 == 0;
    for (int i = 0; i < (seed % 10 == 0 ? 40 : 4); ++i) {
      maker.decorate(scene.polygons.emplace_back(maker.polygon(scene)),
                     {true, true, scene.by_depth, true});
    }
    const std::string json = oracle::to_json(scene);
    const Image image = image_of(list_of(json));
    const std::vector<std::optional<oracle::Expected>> expected = oracle::picture(scene);
    for (int i = 0; i < 6; ++i) {
      const int x = int(maker.between(0, scene.width - 1));
      const int y = int(maker.between(0, scene.height - 1));
      const Json reply = explain(json, x, y);
      ASSERT_EQ(reply["color"], hex_color(image.at(x, y))) << json;
      if (scene.polygons.size() == 4) {
        ASSERT_TRUE(sorted_crossings(reply["shapes"][0]["crossings"]) == crossings_in(scene, y))
            << json;
      }
      if (!expected[y * scene.width + x]) continue;
      double red = 0;
      for (const Json& fragment : reply["fragments"]) {
        red += fragment["weight"].get<double>() * 255 *
               parse_color(fragment["color"].get<std::string>()).r;
      }
      ASSERT_NEAR(red, expected[y * scene.width + x]->levels[0], 0.51) << x << ' ' << y << json;
    }
  }
}

}  // namespace
}  // namespace pgon::test
