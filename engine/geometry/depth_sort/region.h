#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "engine/scene/grid.h"
#include "engine/scene/vector.h"

// Convex polygons of positive shoelace area, measured in samples from the first sample.

namespace pgon::depth_sort {

using Region = std::span<const Vec2>;

// A linear function of the position.
struct Ramp {
  Vec2 origin;
  Vec2 slope;
  double value;  // at the origin

  double operator()(Vec2 at) const {
    return value + slope.x * (at.x - origin.x) + slope.y * (at.y - origin.y);
  }
  Ramp operator-() const { return {origin, {-slope.x, -slope.y}, -value}; }
  Ramp operator-(const Ramp& other) const {
    return {origin, {slope.x - other.slope.x, slope.y - other.slope.y}, value - other(origin)};
  }
};

struct Extremes {
  double low, high;
};

inline Extremes extremes(const Ramp& ramp, Region region) {
  Extremes found{ramp(region[0]), ramp(region[0])};
  for (const Vec2 corner : region.subspan(1)) {
    const double value = ramp(corner);
    found = {std::min(found.low, value), std::max(found.high, value)};
  }
  return found;
}

// Replaces points with their convex hull, which has fewer than three if they lie on a line.
void make_hull(std::vector<Vec2>& points, std::vector<Vec2>& scratch);

// The part of `region` where the ramp is not negative.
void keep_positive(Region region, const Ramp& ramp, std::vector<Vec2>& part);

// What the two have in common; it may be empty or have no area.
void find_overlap(Region a, Region b, std::vector<Vec2>& overlap, std::vector<Vec2>& scratch);

// A box within `limit` that holds each of its samples in the region or within `margin` of it.
Box samples_near(Region region, double margin, const Box& limit);

}  // namespace pgon::depth_sort
