#pragma once

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "engine/scene/grid.h"

namespace pgon {

inline bool is_between(Fixed value, Fixed a, Fixed b, Fixed slack) {
  return std::min(a, b) - slack <= value && value <= std::max(a, b) + slack;
}

// The cross product of the edge from a to b with the way from a to `at`, which is negative on the
// side where the edge makes the count higher. Nothing unless the edge comes within `slack` of the
// point, in x and in y.
inline std::optional<Int128> cross_if_near(FixedPoint a, FixedPoint b, FixedPoint at, Fixed slack) {
  if (!is_between(at.x, a.x, b.x, slack) || !is_between(at.y, a.y, b.y, slack)) return std::nullopt;
  const Int128 cross = Int128{b.x - a.x} * (at.y - a.y) - Int128{b.y - a.y} * (at.x - a.x);
  const Int128 limit = Int128{slack} * (std::abs(b.x - a.x) + std::abs(b.y - a.y));
  return -limit <= cross && cross <= limit ? std::optional(cross) : std::nullopt;
}

}  // namespace pgon
