#pragma once

#include <cstdint>

#include "engine/geometry/algebra.h"

namespace pgon {

// Both take the polygon's corners from `at(0)` to `at(count - 1)`.

// Newell's normal: it follows the winding, and is twice the area long.
template <class At>
Vec3 area_normal(std::uint32_t count, At&& at) {
  Vec3 normal{};
  for (std::uint32_t i = 2; i < count; ++i)
    normal = normal + cross(at(i - 1) - at(0), at(i) - at(0));
  return normal;
}

// A normal in either direction, which the opposite lobes of a figure of eight do not cancel.
template <class At>
Vec3 plane_normal(std::uint32_t count, At&& at) {
  Vec3 normal{};
  for (std::uint32_t i = 2; i < count; ++i) {
    const Vec3 part = cross(at(i - 1) - at(0), at(i) - at(0));
    normal = i > 2 && dot(normal, part) < 0 ? normal - part : normal + part;
  }
  return normal;
}

}  // namespace pgon
