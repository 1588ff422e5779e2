#pragma once

#include <cstdint>

#include "engine/geometry/camera.h"
#include "engine/scene/grid.h"

namespace pgon {

// Twice the shoelace area of the contour from `at(0)` to `at(count - 1)`, exactly.
template <class At>
Int128 doubled_area(std::uint32_t count, At&& at) {
  const auto fan = [&](std::uint32_t i) { return turn_of(at(0), at(i - 1), at(i)); };
  if (count == 3) return fan(2);
  Int128 area = 0;
  for (std::uint32_t i = 2; i < count; ++i) area += fan(i);
  return area;
}

// A face of no area is a front face.
template <class Area>
bool is_back(Area area, const View& view) {
  return view.back_sign > 0 ? area > 0 : area < 0;
}

inline bool is_culled(bool back, Cull cull) {
  return cull == (back ? Cull::back : Cull::front);
}

}  // namespace pgon
