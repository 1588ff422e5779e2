#include "engine/geometry/algebra.h"

#include <algorithm>
#include <numbers>

namespace pgon {

Vec3 normalized(const Vec3& v) {
  const double largest = std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
  if (largest == 0) return v;
  const Vec3 scaled{v.x / largest, v.y / largest, v.z / largest};
  return 1 / length(scaled) * scaled;
}

Matrix compose(const Matrix& first, const Matrix& second) {
  Matrix product{};
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 4; ++column) {
      for (int k = 0; k < 4; ++k) {
        product[4 * row + column] += second[4 * row + k] * first[4 * k + column];
      }
    }
  }
  return product;
}

Vec2 on_unit_circle(double degrees) {
  int quarters = 0;
  const double rest = std::remquo(degrees, 90.0, &quarters);
  const double radians = rest * (std::numbers::pi / 180);
  const double cosine = std::cos(radians);
  const double sine = std::abs(rest) == 30 ? rest / 60 : std::sin(radians);
  const std::array<Vec2, 4> turned{
      {{cosine, sine}, {-sine, cosine}, {-cosine, -sine}, {sine, -cosine}}};
  return turned[quarters & 3];
}

Matrix translation(const Vec3& by) {
  return {1, 0, 0, by.x, 0, 1, 0, by.y, 0, 0, 1, by.z, 0, 0, 0, 1};
}

Matrix scaling(const Vec3& by) {
  return {by.x, 0, 0, 0, 0, by.y, 0, 0, 0, 0, by.z, 0, 0, 0, 0, 1};
}

Matrix rotation(double degrees, const Vec3& axis) {
  const Vec3 unit = normalized(axis);
  const Vec2 turn = on_unit_circle(degrees);
  // Rodrigues' formula, in a form that leaves the axis itself exactly where it is.
  const auto turned = [&](const Vec3& v) {
    const Vec3 along = dot(unit, v) * unit;
    return along + turn.x * (v - along) + turn.y * cross(unit, v);
  };
  const Vec3 x = turned({1, 0, 0});
  const Vec3 y = turned({0, 1, 0});
  const Vec3 z = turned({0, 0, 1});
  return {x.x, y.x, z.x, 0, x.y, y.y, z.y, 0, x.z, y.z, z.z, 0, 0, 0, 0, 1};
}

bool is_mirror(const Matrix& m) {
  return dot({m[0], m[1], m[2]}, cross({m[4], m[5], m[6]}, {m[8], m[9], m[10]})) < 0;
}

Matrix normal_matrix(const Matrix& m) {
  const Vec3 a{m[0], m[1], m[2]};
  const Vec3 b{m[4], m[5], m[6]};
  const Vec3 c{m[8], m[9], m[10]};
  const double sign = is_mirror(m) ? -1 : 1;
  const Vec3 x = sign * cross(b, c);
  const Vec3 y = sign * cross(c, a);
  const Vec3 z = sign * cross(a, b);
  return {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, 0, 0, 0, 1};
}

}  // namespace pgon
