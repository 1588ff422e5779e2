#pragma once

#include <cmath>

#include "engine/scene/vector.h"

// Vectors and 4 x 4 matrices.

namespace pgon {

inline Vec3 operator+(const Vec3& a, const Vec3& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline Vec3 operator-(const Vec3& a, const Vec3& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline Vec3 operator*(double scale, const Vec3& v) {
  return {scale * v.x, scale * v.y, scale * v.z};
}
inline Vec4 operator+(const Vec4& a, const Vec4& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}
inline Vec4 operator-(const Vec4& a, const Vec4& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
}
inline Vec4 operator*(double scale, const Vec4& v) {
  return {scale * v.x, scale * v.y, scale * v.z, scale * v.w};
}

inline double dot(const Vec3& a, const Vec3& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
inline Vec3 cross(const Vec3& a, const Vec3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(const Vec3& v) {
  return std::sqrt(dot(v, v));
}
// Of any magnitude; zero stays zero.
Vec3 normalized(const Vec3& v);

inline Vec3 position(const Vec4& p) {
  return p.w == 1 ? Vec3{p.x, p.y, p.z} : Vec3{p.x / p.w, p.y / p.w, p.z / p.w};
}
inline Vec4 homogeneous(const Vec3& p) {
  return {p.x, p.y, p.z, 1};
}

// The control points of a cubic Bézier curve. They are homogeneous, so it may be an arc.
using Cubic = std::array<Vec4, 4>;

inline constexpr Matrix kIdentity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

inline Vec4 operator*(const Matrix& m, const Vec4& p) {
  const auto row = [&](int i) {
    return m[i] * p.x + m[i + 1] * p.y + m[i + 2] * p.z + m[i + 3] * p.w;
  };
  return {row(0), row(4), row(8), row(12)};
}
// What does `first`, then `second`.
Matrix compose(const Matrix& first, const Matrix& second);

// The cosine and the sine, exact wherever they are 0, 1/2 or 1 in size.
Vec2 on_unit_circle(double degrees);

Matrix translation(const Vec3& by);
Matrix scaling(const Vec3& by);
// Counter-clockwise, seen from the tip of `axis`, which is not zero.
Matrix rotation(double degrees, const Vec3& axis);
// Whether it turns right-handed axes into left-handed ones.
bool is_mirror(const Matrix& m);
// What takes normals along with `m`: a positive multiple of its linear part's inverse transpose.
Matrix normal_matrix(const Matrix& m);

}  // namespace pgon
