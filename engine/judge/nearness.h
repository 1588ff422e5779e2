#pragma once

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <utility>

#include "engine/scene/display_list.h"

// How near samples are to edges and curves.

namespace pgon {

// Names what falls together: the edges with these two ends.
struct EdgeKey {
  FixedPoint first, second;
  // For a program with mistakes, the way (-1 or +1) that a crossing must move to change the pixel.
  // Its two sides may round apart, so a move can change one shape and not its neighbour.
  int nudge = 0;

  EdgeKey(FixedPoint a, FixedPoint b, int move = 0)
      : first(std::min(a, b)), second(std::max(a, b)), nudge(move) {}

  // Vertical, or at 45 degrees between multiples of 1/256: most arithmetic gets these exactly.
  bool is_plain() const;
  auto operator<=>(const EdgeKey&) const = default;
};

inline bool is_between(Fixed value, Fixed a, Fixed b, Fixed slack) {
  return std::min(a, b) - slack <= value && value <= std::max(a, b) + slack;
}

// The cross product of the edge from a to b with the way from a to `at`, which is negative on the
// side where the edge makes the count higher. Nothing unless the edge comes within `slack` of the
// point, in x and in y.
inline std::optional<Int128> cross_if_near(FixedPoint a, FixedPoint b, FixedPoint at, Fixed slack) {
  if (!is_between(at.x, a.x, b.x, slack) || !is_between(at.y, a.y, b.y, slack)) return std::nullopt;
  const Int128 cross = turn_of(a, b, at);
  const Int128 limit = Int128{slack} * (std::abs(b.x - a.x) + std::abs(b.y - a.y));
  return -limit <= cross && cross <= limit ? std::optional(cross) : std::nullopt;
}

// The part of an edge, as fractions of its length, whose coordinate is within `slack` of `center`.
std::pair<double, double> part_near(Fixed from, Fixed to, Fixed center, Fixed slack);

// Holds every column of the canvas whose sample in row y is within `slack` of the edge.
Interval columns_near(const DisplayList& list, FixedPoint a, FixedPoint b, int y, Fixed slack);

// An item of the kind `ellipse` or `ellipse_line`, in pixels.
struct Oval {
  double x, y, x_radius, y_radius;

  Oval(const DisplayList& list, const Item& item);

  // Half of its width at this distance above or below its centre; nothing beyond its top.
  std::optional<double> half_width(double distance) const;
};

}  // namespace pgon
