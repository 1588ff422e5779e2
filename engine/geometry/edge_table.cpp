// Finds the loops in a vertex-edge table, whatever the order and the direction of its edges.

#include <algorithm>
#include <cmath>
#include <vector>

#include "engine/geometry/polygon_normal.h"
#include "engine/geometry/shapes.h"

namespace pgon {
namespace {

using Link = std::pair<std::uint32_t, std::uint32_t>;

// A graph with the edges at each vertex in order of angle. Always taking the next edge in that
// order walks around one of the regions into which the edges divide the plane.
class Graph {
 public:
  // Half-edges 2i and 2i + 1 run along links[i], forward and back.
  Graph(Points points, std::span<const Link> links, const Job& job)
      : links_(links), next_(2 * links.size()), parts_(points.size()) {
    order_around_vertices(points, job);
    find_regions();
    find_parts();
  }

  std::uint32_t from(std::uint32_t half) const {
    return half % 2 == 0 ? links_[half / 2].first : links_[half / 2].second;
  }
  // A half-edge of each region.
  std::span<const std::uint32_t> regions() const { return regions_; }
  std::vector<std::uint32_t> vertices_around(std::uint32_t start) const {
    std::vector<std::uint32_t> vertices{from(start)};
    for (std::uint32_t half = next_[start]; half != start; half = next_[half]) {
      vertices.push_back(from(half));
    }
    return vertices;
  }

  // Whether the link borders two regions of a connected part that obeys Euler's formula, as one
  // without crossing edges does.
  bool is_on_loop(std::uint32_t link) const {
    const Part& part = part_of(2 * link);
    return region_of_[2 * link] != region_of_[2 * link + 1] &&
           part.vertices - part.edges + part.regions == 2;
  }
  bool is_in_lone_loop(std::uint32_t half) const { return part_of(half).regions == 2; }

 private:
  struct Part {
    std::uint32_t root;
    std::int64_t vertices, edges, regions;  // kept at the root
  };

  void order_around_vertices(Points points, const Job& job) {
    std::vector<std::tuple<std::uint32_t, double, std::uint32_t>> around(next_.size());
    for (std::uint32_t half = 0; half < around.size(); ++half) {
      job.check_at(half);
      const Vec3 way = position(points[from(half ^ 1)]) - position(points[from(half)]);
      // Any measure that grows with the angle will do, and this one needs no trigonometry.
      const double slant = way.x / (std::abs(way.x) + std::abs(way.y));
      around[half] = {from(half), std::isnan(slant) ? 0 : way.y < 0 ? 3 + slant : 1 - slant, half};
    }
    std::ranges::sort(around);
    for (std::size_t first = 0, i = 0; i < around.size(); ++i) {
      const bool last = i + 1 == around.size() || get<0>(around[i + 1]) != get<0>(around[i]);
      next_[get<2>(around[last ? first : i + 1]) ^ 1] = get<2>(around[i]);
      if (last) first = i + 1;
    }
  }

  void find_regions() {
    region_of_.assign(next_.size(), kNone);
    for (std::uint32_t start = 0; start < next_.size(); ++start) {
      if (region_of_[start] != kNone) continue;
      for (std::uint32_t half = start; region_of_[half] == kNone; half = next_[half]) {
        region_of_[half] = start;
      }
      regions_.push_back(start);
    }
  }

  void find_parts() {
    for (std::uint32_t vertex = 0; vertex < parts_.size(); ++vertex) parts_[vertex].root = vertex;
    const auto root_of = [&](std::uint32_t vertex) {
      while (parts_[vertex].root != vertex) {
        vertex = parts_[vertex].root = parts_[parts_[vertex].root].root;
      }
      return vertex;
    };
    for (const auto& [a, b] : links_) parts_[root_of(b)].root = root_of(a);
    for (std::uint32_t vertex = 0; vertex < parts_.size(); ++vertex) {
      parts_[vertex].root = root_of(vertex);
      ++parts_[parts_[vertex].root].vertices;
    }
    for (const Link& link : links_) ++parts_[parts_[link.first].root].edges;
    for (const std::uint32_t half : regions_) ++parts_[parts_[from(half)].root].regions;
  }

  const Part& part_of(std::uint32_t half) const { return parts_[parts_[from(half)].root]; }

  std::span<const Link> links_;
  std::vector<std::uint32_t> next_, region_of_;  // for each half-edge
  std::vector<std::uint32_t> regions_;
  std::vector<Part> parts_;  // for each vertex
};

struct Contours {
  std::vector<std::uint32_t> corners, sizes;

  void add(std::span<const std::uint32_t> vertices) {
    corners.insert(corners.end(), vertices.begin(), vertices.end());
    sizes.push_back(std::uint32_t(vertices.size()));
  }
  void add(Link link) { add(std::array{link.first, link.second}); }

  Figure within(Figure figure) const {
    figure.corners = corners;
    figure.sizes = sizes;
    return figure;
  }
};

// Each once, and sorted, so that nothing depends on how the table was written.
std::vector<Link> distinct_links(std::span<const std::uint32_t> ends) {
  std::vector<Link> links;
  for (std::size_t i = 0; i < ends.size(); i += 2) {
    if (ends[i] != ends[i + 1]) links.emplace_back(std::minmax(ends[i], ends[i + 1]));
  }
  std::ranges::sort(links);
  links.erase(std::ranges::unique(links).begin(), links.end());
  return links;
}

double doubled_area(Points points, std::span<const std::uint32_t> loop) {
  return area_normal(std::uint32_t(loop.size()),
                     [&](std::uint32_t i) { return position(points[loop[i]]); })
      .z;
}

bool is_level(Points points) {
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (position(points[i]).z != position(points[0]).z) return false;
  }
  return true;
}

}  // namespace

// In a level table all loops make one polygon, so a loop within another is a hole. Otherwise only
// a loop that shares no edge is known to be a face. Edges that bound no face are drawn as lines.
void draw_edge_table(const Instance& instance, Pipeline& pipeline) {
  const Figure table = figure_of(*instance.scene, *instance.shape);
  pipeline.admit(std::int64_t(std::max(table.corners.size(), table.points.size())));
  const std::vector<Link> links = distinct_links(table.corners);
  const bool level = is_level(table.points);
  Contours loops;
  Contours lines;

  std::vector<Link> on_loops;
  const Graph whole(table.points, links, pipeline.job());
  for (std::uint32_t i = 0; i < links.size(); ++i) {
    whole.is_on_loop(i) ? on_loops.push_back(links[i]) : lines.add(links[i]);
  }
  const Graph graph(table.points, on_loops, pipeline.job());
  for (const std::uint32_t half : graph.regions()) {
    const std::vector<std::uint32_t> loop = graph.vertices_around(half);
    // The first link of a lone loop starts both its sides.
    const bool lone = graph.is_in_lone_loop(half);
    if (lone ? half % 2 == 0 : level && doubled_area(table.points, loop) > 0) loops.add(loop);
  }
  for (std::uint32_t i = 0; i < on_loops.size() && !level; ++i) {
    if (!graph.is_in_lone_loop(2 * i)) lines.add(on_loops[i]);
  }

  if (!loops.sizes.empty() && level) pipeline.draw_polygon(instance, loops.within(table));
  if (!loops.sizes.empty() && !level) pipeline.draw_faces(instance, loops.within(table));
  if (!lines.sizes.empty()) pipeline.draw_lines(instance, lines.within(table), false);
}

}  // namespace pgon
