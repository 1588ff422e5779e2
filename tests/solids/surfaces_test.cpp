// Sweeps, patches and subdivision, against worked examples.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <numbers>

#include "engine/core/error.h"
#include "tests/engine/drawing.h"
#include "tests/solids/world.h"

namespace pgon::test {
namespace {

// Without a camera, a display list's vertices are the surface's own points.
class Surface {
 public:
  explicit Surface(const std::string& shape)
      : list_(list_of(fmt::format(R"({{"shapes":[{}]}})", shape))) {}

  std::size_t faces() const { return list_.items.size(); }

  bool has_point(const Triple& point) const {
    return std::ranges::any_of(list_.corners, [&](Corner corner) {
      const Triple gap = point_at(corner.vertex()) - point;
      return inner(gap, gap) < 1e-12;
    });
  }

  // By the divergence theorem: positive if the fronts are outside.
  double volume() const {
    double sum = 0;
    for (const Item& item : list_.items) {
      const Triple first = point_at(list_.corners_of(item)[0].vertex());
      list_.for_each_edge(item, [&](std::uint32_t from, std::uint32_t to) {
        sum += inner(first, outer(point_at(from), point_at(to)));
      });
    }
    return sum / 6;
  }

  // Whether each edge is run along as often one way as the other.
  bool is_closed() const {
    std::vector<std::array<Triple, 2>> forward, backward;
    for (const Item& item : list_.items) {
      list_.for_each_edge(item, [&](std::uint32_t from, std::uint32_t to) {
        forward.push_back({point_at(from), point_at(to)});
        backward.push_back({point_at(to), point_at(from)});
      });
    }
    std::ranges::sort(forward);
    std::ranges::sort(backward);
    return forward == backward;
  }

 private:
  Triple point_at(std::uint32_t vertex) const {
    return {double(list_.vertices[vertex].x) / kGrid, double(list_.vertices[vertex].y) / kGrid,
            list_.depth_of(vertex)};
  }

  DisplayList list_;
};

SpanList spans_of_shape(const std::string& shape) {
  return spans_of(list_of(fmt::format(R"({{"shapes":[{}]}})", shape)))[0];
}

TEST(Extrude, APointGivesALineAndALineAQuad) {
  EXPECT_EQ(spans_of_shape(R"({"type": "extrude", "points": [[1, 2]], "by": [4, 0, 0]})"),
            (SpanList{{2, 1, 6}}));
  EXPECT_EQ(spans_of_shape(R"({"type": "extrude", "points": [[1, 2], [4, 2]], "by": [2, 2, 0]})"),
            (SpanList{{2, 1, 4}, {3, 2, 5}}));
}

TEST(Extrude, APolygonGivesAClosedSolidWithItsFrontsOutside) {
  // An L of area 5, in both windings.
  for (const char* points :
       {"[[0,0],[3,0],[3,1],[1,1],[1,3],[0,3]]", "[[0,3],[1,3],[1,1],[3,1],[3,0],[0,0]]"}) {
    for (const int height : {2, -2}) {
      const Surface solid(
          fmt::format(R"({{"type":"extrude","points":{},"by":[1,0,{}]}})", points, height));
      EXPECT_EQ(solid.faces(), 8);
      EXPECT_TRUE(solid.is_closed());
      EXPECT_NEAR(solid.volume(), 10, 1e-9);
    }
  }
}

TEST(Revolve, GivesAClosedSolidWithItsFrontsOutside) {
  // A regular 12-gon of radius r has the area 3 r^2.
  for (const auto& [profile, volume] : std::to_array<std::pair<const char*, double>>({
           {"[[0,0],[2,0],[2,5],[0,5]]", 60},
           {"[[0,5],[2,5],[2,0],[0,0]]", 60},
           {"[[0,0],[2,0],[2,0],[0,5]]", 20},
           {"[[1,0],[2,0],[2,5],[1,5],[1,0]]", 45},
           {"[[1,0],[1,5],[2,5],[2,0],[1,0]]", 45},
       })) {
    const Surface solid(fmt::format(R"({{"type":"revolve","segments":12,"points":{}}})", profile));
    EXPECT_TRUE(solid.is_closed()) << profile;
    EXPECT_NEAR(solid.volume(), volume, 1e-4) << profile;
    EXPECT_TRUE(solid.has_point({std::numbers::sqrt3, 0, 1})) << profile;
  }
}

TEST(Patch, HasThePointsOfBernsteinsPolynomials) {
  Dice dice(1);
  std::array<Triple, 16> net;
  for (Triple& point : net) point = dice.triple(0, 50);
  const Surface patch(fmt::format(R"({{"type":"patch","segments":5,"points":{}}})", net));
  EXPECT_EQ(patch.faces(), 50);
  const auto bernstein = [](int i, int step) {
    return (i % 3 == 0 ? 1 : 3) * std::pow(step / 5.0, i) * std::pow(1 - step / 5.0, 3 - i);
  };
  for (int at = 0; at < 36; ++at) {
    Triple point{};
    for (int i = 0; i < 16; ++i) {
      point = point + bernstein(i % 4, at % 6) * bernstein(i / 4, at / 6) * net[i];
    }
    EXPECT_TRUE(patch.has_point(point)) << at;
  }
}

TEST(Patch, TwoWithOneBoundaryCloseUpWhicheverWayTheyRun) {
  Dice dice(2);
  std::array<Triple, 16> top, bottom;
  for (int i = 0; i < 16; ++i) {
    top[i] = dice.triple(0, 50);
    const bool inner_point = i == 5 || i == 6 || i == 9 || i == 10;
    bottom[i / 4 * 4 + 3 - i % 4] = inner_point ? dice.triple(0, 50) : top[i];
  }
  EXPECT_TRUE(Surface(fmt::format(R"({{"type":"patch","segments":7,"points":{}}},)"
                                  R"({{"type":"patch","segments":7,"points":{}}})",
                                  top, bottom))
                  .is_closed());
}

std::string octahedron(int levels) {
  return fmt::format(
      R"({{"type": "mesh", "subdivide": {},
      "vertices": [[64,0,0], [-64,0,0], [0,64,0], [0,-64,0], [0,0,64], [0,0,-64]],
      "faces": [[0,2,4], [2,1,4], [1,3,4], [3,0,4], [2,0,5], [1,2,5], [3,1,5], [0,3,5]]}})",
      levels);
}

TEST(Subdivision, WeighsPointsAsLoopDoes) {
  // With four neighbours each weighs 31/256; an edge's ends weigh 3/8 and its far corners 1/8.
  const Surface once(octahedron(1));
  EXPECT_TRUE(once.has_point({33, 0, 0}));
  EXPECT_TRUE(once.has_point({24, 24, 0}));
  // Six neighbours weigh 1/16 each: (33,0,0), (0,33,0), (24,0,±24) and (0,24,±24).
  const Surface twice(octahedron(2));
  EXPECT_TRUE(twice.has_point({15 + 81.0 / 16, 15 + 81.0 / 16, 0}));
  EXPECT_TRUE(twice.has_point({3.0 / 8 * 57 + 6, 9, 0}));
}

TEST(Subdivision, KeepsAClosedMeshClosedWithFourTimesTheFaces) {
  for (int levels = 1; levels <= 4; ++levels) {
    const Surface surface(octahedron(levels));
    EXPECT_EQ(surface.faces(), 8 << 2 * levels);
    EXPECT_TRUE(surface.is_closed());
    EXPECT_GT(surface.volume(), 0);
  }
}

TEST(Subdivision, MovesABoundaryAsACubicSpline) {
  const Surface surface(
      R"({"type": "mesh", "subdivide": 1, "vertices": [[0,0], [8,0], [0,8]], "faces": [[0,1,2]]})");
  for (const Triple& point : {Triple{1, 1}, {6, 1}, {1, 6}, {4, 0}, {4, 4}, {0, 4}}) {
    EXPECT_TRUE(surface.has_point(point)) << point[0] << ' ' << point[1];
  }
}

// Adds up the memory that a job announces.
struct Meter final : JobHost {
  void reserve(std::int64_t more) override { bytes += more; }
  void check_wanted() override {}

  std::int64_t bytes = 0;
};

TEST(VertexLimit, RefusesASurfaceBeforeItsMemoryIsTaken) {
  const std::array<Triple, 16> net{};
  for (const std::string& shape : {
           octahedron(11),
           octahedron(2'000'000'000),
           std::string(R"({"type":"revolve","segments":4000001,"points":[[1,0],[1,1]]})"),
           std::string(R"({"type":"revolve","segments":2000000000,"points":[[1,0],[1,1],[2,2]]})"),
           fmt::format(R"({{"type":"patch","segments":2828,"points":{}}})", net),
           fmt::format(R"({{"type":"patch","segments":2000000000,"points":{}}})", net),
       }) {
    Meter meter;
    Job job({}, nullptr, &meter);
    try {
      const Scene scene = kJsonFormat.read(fmt::format(R"({{"shapes":[{}]}})", shape), job);
      build_display_list(scene, scene.settings, job);
      ADD_FAILURE() << shape;
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), testing::HasSubstr("--max-vertices")) << shape;
    }
    EXPECT_LT(meter.bytes, 1 << 20) << shape;
  }
}

}  // namespace
}  // namespace pgon::test
