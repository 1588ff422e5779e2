#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "engine/core/buffer.h"
#include "engine/core/range.h"
#include "engine/scene/vector.h"

namespace pgon {

inline constexpr std::uint32_t kNone = ~0U;

// A view of points. `z` and `w` may end early; the points after that have z = 0 and w = 1.
struct Points {
  std::span<const Vec2> xy;
  std::span<const double> z, w;

  std::size_t size() const { return xy.size(); }
  Vec4 operator[](std::size_t index) const {
    return {xy[index].x, xy[index].y, index < z.size() ? z[index] : 0,
            index < w.size() ? w[index] : 1};
  }
};

// Points in flat arrays. `z` and `w` end after the last point that has one.
struct PointStore {
  Buffer<Vec2> xy;
  Buffer<double> z;
  Buffer<double> w;

  Points points() const { return {xy, z, w}; }
  Points points(Range range) const { return {range.of(xy), part(z, range), part(w, range)}; }
  Vec4 point(std::size_t index) const { return points()[index]; }

  // Appends a point given as x y, x y z or x y z w.
  void add_point(std::span<const double> coordinates) {
    if (coordinates.size() > 2) append(z, coordinates[2], 0);
    if (coordinates.size() > 3) append(w, coordinates[3], 1);
    xy.push_back({coordinates[0], coordinates[1]});
  }

  // Stores z and w only where they differ from 0 and 1.
  void add_point(const Vec4& point) {
    if (point.z != 0) append(z, point.z, 0);
    if (point.w != 1) append(w, point.w, 1);
    xy.push_back({point.x, point.y});
  }

 private:
  void append(Buffer<double>& plane, double value, double absent) const {
    if (plane.size() < xy.size()) plane.resize(xy.size(), absent);
    plane.push_back(value);
  }

  static std::span<const double> part(std::span<const double> plane, Range range) {
    if (plane.size() <= range.first) return {};
    return plane.subspan(range.first,
                         std::min<std::size_t>(range.count, plane.size() - range.first));
  }
};

}  // namespace pgon
