#include "engine/geometry/depth_sort/region.h"

#include <cmath>

namespace pgon::depth_sort {
namespace {

// Positive on the side of the edge where a region lies.
Ramp inside_of(Vec2 from, Vec2 to) {
  return {from, {from.y - to.y, to.x - from.x}, 0};
}

}  // namespace

// Andrew's monotone chain.
void make_hull(std::vector<Vec2>& points, std::vector<Vec2>& scratch) {
  if (points.size() == 3) {
    const double area = inside_of(points[0], points[1])(points[2]);
    if (area < 0) std::swap(points[1], points[2]);
    if (area != 0) return;
  }
  scratch.swap(points);
  std::ranges::sort(scratch, {}, [](Vec2 point) { return std::pair(point.x, point.y); });
  points.clear();
  for (int chain = 0; chain < 2; ++chain) {
    const std::size_t start = points.size();
    for (const Vec2 point : scratch) {
      while (points.size() >= start + 2 && inside_of(points.end()[-2], points.back())(point) <= 0) {
        points.pop_back();
      }
      points.push_back(point);
    }
    points.pop_back();
    std::ranges::reverse(scratch);
  }
  if (points.empty()) points.push_back(scratch[0]);
}

void keep_positive(Region region, const Ramp& ramp, std::vector<Vec2>& part) {
  part.clear();
  Vec2 from = region.back();
  double before = ramp(from);
  for (const Vec2 to : region) {
    const double after = ramp(to);
    if ((before < 0 && after > 0) || (before > 0 && after < 0)) {
      const double t = before / (before - after);
      part.push_back({from.x + t * (to.x - from.x), from.y + t * (to.y - from.y)});
    }
    if (after >= 0) part.push_back(to);
    from = to;
    before = after;
  }
}

void find_overlap(Region a, Region b, std::vector<Vec2>& overlap, std::vector<Vec2>& scratch) {
  // Rounding decides the direction of an edge this short, so it must not cut anything off.
  constexpr double kShortest = 1e-6;
  overlap.assign(a.begin(), a.end());
  Vec2 from = b.back();
  for (const Vec2 to : b) {
    if (std::abs(to.x - from.x) + std::abs(to.y - from.y) > kShortest) {
      keep_positive(overlap, inside_of(from, to), scratch);
      overlap.swap(scratch);
      if (overlap.empty()) return;
    }
    from = to;
  }
}

Box samples_near(Region region, double margin, const Box& limit) {
  constexpr double kRoundingError = 1e-5;
  if (region.empty()) return {};
  const auto along = [&](Vec2 axis, Interval within) {
    const auto [low, high] = extremes({{}, axis, 0}, region);
    const double reach = margin + kRoundingError;
    return intersect({int(std::ceil(low - reach)), int(std::floor(high + reach)) + 1}, within);
  };
  return {along({1, 0}, limit.columns), along({0, 1}, limit.rows)};
}

}  // namespace pgon::depth_sort
