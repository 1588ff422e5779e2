// Loop's subdivision of triangle meshes, with Hoppe's rules for boundaries.

#include <algorithm>

#include "engine/geometry/shapes.h"

namespace pgon {
namespace {

using Index = std::uint32_t;

// What is averaged: a position or a colour.
using Value = Vec4;

struct Topology {
  Index points = 0;
  Buffer<Index> corners;  // three for each triangle
  Buffer<Index> sides;    // the edge from each corner to the next
  Buffer<std::array<Index, 2>> edges;

  static std::size_t next(std::size_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }
};

// Longer faces become fans, and triangles with a repeated vertex are left out.
Topology triangulate(const Figure& mesh, const Job& job) {
  job.reserve(std::int64_t{mesh.corner_count()} * 96);
  Topology topology{Index(mesh.points.size())};
  mesh.for_each_contour([&](Range face) {
    const auto corners = face.of(mesh.corners);
    for (std::size_t i = 2; i < corners.size(); ++i) {
      const Index a = corners[0];
      const Index b = corners[i - 1];
      const Index c = corners[i];
      if (a != b && b != c && c != a) topology.corners.insert(topology.corners.end(), {a, b, c});
    }
  });

  std::vector<std::pair<std::array<Index, 2>, Index>> sides(topology.corners.size());
  for (Index corner = 0; corner < sides.size(); ++corner) {
    const auto [low, high] =
        std::minmax(topology.corners[corner], topology.corners[Topology::next(corner)]);
    sides[corner] = {{low, high}, corner};
  }
  std::ranges::sort(sides);
  topology.sides.resize(sides.size());
  for (const auto& [edge, corner] : sides) {
    if (topology.edges.empty() || topology.edges.back() != edge) topology.edges.push_back(edge);
    topology.sides[corner] = Index(topology.edges.size() - 1);
  }
  return topology;
}

// Stops counting once it is past any limit.
std::int64_t points_after(const Topology& topology, int levels) {
  std::int64_t points = topology.points;
  std::int64_t edges = std::ssize(topology.edges);
  std::int64_t sides = std::ssize(topology.sides);
  for (int level = 0; level < levels && points < std::int64_t{1} << 40; ++level) {
    points += edges;
    edges = 2 * edges + sides;
    sides *= 4;
  }
  return points;
}

// The new point on edge e is number points + e. The edge's halves are 2e and 2e + 1, and the new
// edge that cuts off corner c is 2 * edges + c. The last level needs only its corners.
Topology split(const Topology& old, bool last) {
  const auto edge_count = Index(old.edges.size());
  Topology fine{old.points + edge_count};
  fine.corners.reserve(4 * old.corners.size());
  for (std::size_t first = 0; first < old.corners.size(); first += 3) {
    const auto middle = [&](int side) { return old.points + old.sides[first + side % 3]; };
    for (int i = 0; i < 3; ++i) {
      fine.corners.insert(fine.corners.end(), {old.corners[first + i], middle(i), middle(i + 2)});
    }
    fine.corners.insert(fine.corners.end(), {middle(0), middle(1), middle(2)});
  }
  if (last) return fine;

  fine.edges.reserve(2 * old.edges.size() + old.corners.size());
  for (Index edge = 0; edge < edge_count; ++edge) {
    for (const Index end : old.edges[edge]) fine.edges.push_back({end, old.points + edge});
  }
  fine.sides.reserve(fine.corners.size());
  for (Index first = 0; first < old.corners.size(); first += 3) {
    const auto cut = [&](Index i) { return 2 * edge_count + first + i; };
    for (Index i = 0; i < 3; ++i) {
      const auto half = [&](Index edge) {
        return 2 * edge + (old.edges[edge][0] == old.corners[first + i] ? 0 : 1);
      };
      const Index after = old.sides[first + i];
      const Index before = old.sides[first + (i + 2) % 3];
      fine.edges.push_back({old.points + after, old.points + before});
      fine.sides.insert(fine.sides.end(), {half(after), cut(i), half(before)});
    }
    fine.sides.insert(fine.sides.end(), {cut(1), cut(2), cut(0)});
  }
  return fine;
}

// The weight of each of an inner point's neighbours.
double neighbor_weight(Index neighbors) {
  if (neighbors == 6) return 1.0 / 16;
  const double root = 3.0 / 8 + on_unit_circle(360.0 / neighbors).x / 4;
  return (5.0 / 8 - root * root) / neighbors;
}

// Weighs one level's values into the next one's. An edge with other than two triangles is a crease;
// a point on two creases moves along them, and one on any other number stays.
class Stencils {
 public:
  explicit Stencils(const Topology& topology)
      : topology_(topology), triangles_(topology.edges.size()), points_(topology.points) {
    for (const Index edge : topology.sides) ++triangles_[edge];
    for (Index edge = 0; edge < topology.edges.size(); ++edge) {
      for (const Index end : topology.edges[edge]) {
        ++points_[end].neighbors;
        points_[end].creases += is_crease(edge) ? 1 : 0;
      }
    }
    for (Point& point : points_) {
      if (point.creases == 2) point.weight = 1.0 / 8;
      if (point.creases == 0 && point.neighbors > 0)
        point.weight = neighbor_weight(point.neighbors);
    }
  }

  // It adds weighted differences, so a value that is the same all round stays exactly that.
  Buffer<Value> apply(const Buffer<Value>& old) const {
    Buffer<Value> fine;
    fine.reserve(old.size() + topology_.edges.size());
    fine.assign(old.begin(), old.end());
    for (Index edge = 0; edge < topology_.edges.size(); ++edge) {
      const auto [a, b] = topology_.edges[edge];
      fine.push_back(0.5 * (old[a] + old[b]));
      for (const auto [point, neighbor] : {std::array{a, b}, std::array{b, a}}) {
        if (points_[point].creases != 0 && !is_crease(edge)) continue;
        fine[point] = fine[point] + points_[point].weight * (old[neighbor] - old[point]);
      }
    }
    for (std::size_t corner = 0; corner < topology_.corners.size(); ++corner) {
      const Index edge = topology_.sides[Topology::next(corner)];
      if (is_crease(edge)) continue;
      const auto [a, b] = topology_.edges[edge];
      Value& middle = fine[old.size() + edge];
      middle = middle + 1.0 / 8 * (old[topology_.corners[corner]] - 0.5 * (old[a] + old[b]));
    }
    return fine;
  }

 private:
  struct Point {
    Index neighbors = 0;
    Index creases = 0;
    double weight = 0;
  };

  bool is_crease(Index edge) const { return triangles_[edge] != 2; }

  const Topology& topology_;
  std::vector<Index> triangles_;  // on each edge
  std::vector<Point> points_;
};

FigureStore subdivide(const Figure& mesh, int levels, Pipeline& pipeline) {
  Topology topology = triangulate(mesh, pipeline.job());
  if (topology.corners.empty()) return {};
  const std::int64_t points = points_after(topology, levels);
  pipeline.admit(points);
  pipeline.job().reserve(points * std::int64_t{3 * sizeof(Value)});

  Buffer<Value> positions(mesh.points.size());
  for (std::size_t i = 0; i < positions.size(); ++i)
    positions[i] = homogeneous(position(mesh.points[i]));
  Buffer<Value> colors;
  for (const Color& color : mesh.colors) colors.push_back({color.r, color.g, color.b, color.a});
  for (int level = 1; level <= levels; ++level) {
    pipeline.job().check();
    const Stencils stencils(topology);
    positions = stencils.apply(positions);
    if (!colors.empty()) colors = stencils.apply(colors);
    topology = split(topology, level == levels);
  }

  FigureStore store{.corners = std::move(topology.corners)};
  store.sizes.assign(store.corners.size() / 3, 3);
  store.xy.reserve(positions.size());
  for (const Value& point : positions) store.add_point(point);
  for (const auto [r, g, b, a] : colors)
    store.colors.push_back({float(r), float(g), float(b), float(a)});
  return store;
}

}  // namespace

void draw_mesh(const Instance& instance, Pipeline& pipeline) {
  const Figure mesh = figure_of(*instance.scene, *instance.shape);
  const int levels = instance.details->subdivide;
  if (levels == 0 || mesh.corners.empty()) return pipeline.draw_faces(instance, mesh);
  pipeline.draw_faces(instance, subdivide(mesh, levels, pipeline).figure());
}

}  // namespace pgon
