#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <random>

#include "tests/shapes/asking.h"
#include "tests/shapes/definitions.h"

namespace pgon::test {
namespace {

// With its edges shuffled and some turned round.
std::string edge_table(const std::string& vertices, std::vector<std::array<int, 2>> edges,
                       int seed) {
  std::mt19937 random(seed);
  std::ranges::shuffle(edges, random);
  for (auto& [from, to] : edges) {
    if (random() % 2 == 0) std::swap(from, to);
  }
  return fmt::format(R"({{"type":"mesh","vertices":{},"edges":{}}})", vertices, edges);
}

void expect_same_pixels(const std::string& vertices, const std::vector<std::array<int, 2>>& edges,
                        const std::string& shapes) {
  const std::string group = R"({"type":"group","shapes":[)" + shapes + "]},";
  for (int seed = 0; seed < 20; ++seed) {
    const auto spans = spans_of(list_of(scene_of(group + edge_table(vertices, edges, seed))));
    ASSERT_EQ(spans[1], spans[0]) << edge_table(vertices, edges, seed);
  }
}

TEST(EdgeTable, OfOneLoopIsThatPolygonInAnyOrder) {
  for (int seed = 0; seed < 60; ++seed) {
    oracle::SceneMaker maker(seed);
    std::vector<oracle::Point> points(maker.between(3, 9));
    std::vector<std::array<int, 2>> edges;
    for (int i = 0; i < std::ssize(points); ++i) {
      points[i] = oracle::random_point(maker, {.width = 50, .height = 50});
      edges.push_back({i, (i + 1) % int(points.size())});
    }
    expect_same_pixels(oracle::text_of(points), edges,
                       R"({"points":)" + oracle::text_of(points) + "}");
  }
}

TEST(EdgeTable, FillsLoopsThatShareEdgesAndLeavesHoles) {
  expect_same_pixels("[[2,2],[40,2],[40,30],[2,30],[20,5],[35,5],[35,15]]",
                     {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {0, 2}, {0, 2}, {4, 5}, {5, 6}, {6, 4}},
                     R"({"contours":[[[2,2],[40,2],[40,30],[2,30]],[[20,5],[35,5],[35,15]]]})");
}

TEST(EdgeTable, DrawsEdgesOutsideLoopsAsLines) {
  expect_same_pixels("[[2,2],[12,2],[12,12],[30,20],[40,20],[40,40],[10,45]]",
                     {{0, 1}, {1, 2}, {2, 0}, {2, 3}, {3, 4}, {4, 5}, {5, 3}, {5, 6}},
                     R"({"points":[[2,2],[12,2],[12,12]]},{"points":[[30,20],[40,20],[40,40]]},
                        {"type":"polyline","points":[[12,12],[30,20]]},
                        {"type":"polyline","points":[[40,40],[10,45]]})");
  expect_same_pixels("[[2,2,0],[40,2,0],[20,40,0],[20,15,9]]",
                     {{0, 1}, {1, 2}, {2, 0}, {0, 3}, {1, 3}, {2, 3}},
                     R"({"type":"polyline","points":[[20,15],[2,2],[40,2],[20,40],[20,15],[40,2]]},
                        {"type":"polyline","points":[[2,2],[20,40]]})");
}

}  // namespace
}  // namespace pgon::test
