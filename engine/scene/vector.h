#pragma once

#include <array>

namespace pgon {

struct Vec2 {
  double x, y;

  bool operator==(const Vec2&) const = default;
};

struct Vec3 {
  double x, y, z;

  bool operator==(const Vec3&) const = default;
};

// A homogeneous point: its position is (x/w, y/w, z/w).
struct Vec4 {
  double x, y, z, w;

  bool operator==(const Vec4&) const = default;
};

// Row by row; it acts on column vectors.
using Matrix = std::array<double, 16>;

}  // namespace pgon
