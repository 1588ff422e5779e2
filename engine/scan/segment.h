#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/core/job.h"
#include "engine/scan/outline.h"

// The straight pieces of a line.

namespace pgon {

// The samples between two parallel edges, within a box.
struct Strip {
  Edge left, right;
  Box box;
};

// The sample positions from `low` to `high`, both included.
inline Interval positions(Fixed low, Fixed high) {
  return {int(floor_pixel(low - 1)) + 1, int(floor_pixel(high)) + 1};
}

// The path of the pen's middle, measured from the first sample, with top.y <= bottom.y.
struct Segment {
  FixedPoint top, bottom;
  int pen;  // its width in samples
  bool steep = bottom.y - top.y > std::abs(bottom.x - top.x);

  Fixed radius() const { return pen * kGrid / 2; }
  // How far a wide pen reaches past each end.
  Fixed overhang() const { return radius() - kGrid / 2; }

  Interval rows() const {
    if (steep) return positions(top.y - overhang(), bottom.y + overhang());
    const Fixed reach = radius() + (top.y < bottom.y ? overhang() : 0);
    return positions(top.y - reach + 1, bottom.y + reach);
  }

  // Where the line has the x = u(y), a steep one takes the columns in (u - radius, u + radius].
  // A shallow one takes, in the row y, those between u(y - radius) and u(y + radius); the first
  // is included and the second is not. The box's columns start as the canvas's.
  Strip strip(Box box) const {
    if (steep) {
      const Edge left({top.x - radius(), top.y}, {bottom.x - radius(), bottom.y}, box.rows.begin,
                      Sampling(Sample::corner, Ties::xmax_ymin));
      Edge right = left;
      right.rounder += pen;
      return {left, right, box};
    }
    const Interval along =
        positions(std::min(top.x, bottom.x) - overhang(), std::max(top.x, bottom.x) + overhang());
    box.columns = intersect(box.columns, along);
    if (top.y == bottom.y) return {upright(along.begin), upright(along.end), box};
    const bool rightward = top.x < bottom.x;
    const Edge upper({top.x, top.y + radius()}, {bottom.x, bottom.y + radius()}, box.rows.begin,
                     Sampling(Sample::corner, rightward ? Ties::xmin_ymin : Ties::xmax_ymin));
    Edge lower = upper;
    lower.numerator += pen * lower.dx;
    return rightward ? Strip{upper, lower, box} : Strip{lower, upper, box};
  }

  static Edge upright(int column) { return {{column * kGrid, 0}, {column * kGrid, kGrid}, 0, {}}; }

  // How far a sample is along the longer axis, from 0 at the top to 1 at the bottom.
  double progress(int x, int y) const {
    const Fixed length = steep ? bottom.y - top.y : bottom.x - top.x;
    const Fixed gone = steep ? y * kGrid - top.y : x * kGrid - top.x;
    return length == 0 ? 0 : std::clamp(double(gone) / double(length), 0.0, 1.0);
  }
};

// Calls `visit(from, to)` with the vertices of each segment that may reach the outline's rows.
template <class Visit>
void for_each_segment(const Outline& outline, const Job& job, const Visit& visit) {
  const Corner* const corners = &outline.list.corners[outline.item.first_corner];
  std::uint64_t segments = 0;
  outline.for_each_stretch([&](std::uint32_t first, std::uint32_t last) {
    for (std::uint32_t i = first; i < last; ++i) {
      job.check_at(segments++);
      if (!corners[i].ends_contour()) visit(corners[i].vertex(), corners[i + 1].vertex());
    }
  });
}

}  // namespace pgon
