#pragma once

#include <array>
#include <limits>
#include <vector>

#include "engine/scene/image.h"
#include "engine/scene/scene.h"

// What a course hands out: the scene as plain polygons, and a frame buffer.

namespace pgon::test {

template <class Real>
struct Vertex {
  Real x, y, z;
  Real r, g, b, q;  // the colour is times q, which is 1 / w

  // (1 - t) this + t other
  Vertex mix(const Vertex& other, Real t) const {
    const auto at = [&](Real Vertex::* part) { return (1 - t) * this->*part + t * other.*part; };
    return {at(&Vertex::x), at(&Vertex::y), at(&Vertex::z), at(&Vertex::r),
            at(&Vertex::g), at(&Vertex::b), at(&Vertex::q)};
  }
  // this + times other
  Vertex plus(const Vertex& other, Real times) const {
    const auto at = [&](Real Vertex::* part) { return this->*part + times * other.*part; };
    return {at(&Vertex::x), at(&Vertex::y), at(&Vertex::z), at(&Vertex::r),
            at(&Vertex::g), at(&Vertex::b), at(&Vertex::q)};
  }
  // The change toward `other` for each unit of `length`.
  Vertex rate(const Vertex& other, Real length) const {
    const auto at = [&](Real Vertex::* part) { return (other.*part - this->*part) / length; };
    return {at(&Vertex::x), at(&Vertex::y), at(&Vertex::z), at(&Vertex::r),
            at(&Vertex::g), at(&Vertex::b), at(&Vertex::q)};
  }
};

template <class Real>
struct Polygon {
  std::vector<Vertex<Real>> vertices;
  Color own;  // the header's colour, with the opacity
  bool nonzero;
};

// Vertices are moved so that every sample is at whole coordinates.
template <class Real>
std::vector<Polygon<Real>> read_polygons(const Scene& scene, bool perspective = true) {
  const Real offset = scene.settings.sample == Sample::center ? 0.5 : 0;
  std::vector<Polygon<Real>> polygons;
  for (const Shape& shape : scene.shapes) {
    Polygon<Real>& polygon = polygons.emplace_back();
    polygon.own = shape.color.value_or(kWhite);
    polygon.own.a *= shape.opacity;
    polygon.nonzero = shape.fill_rule.value_or(scene.settings.fill_rule) == FillRule::nonzero;
    for (std::uint32_t i = 0; i < shape.points.count; ++i) {
      const auto [x, y, z, w] = scene.point(shape.points.first + i);
      const Color color =
          shape.first_color != kNone ? scene.colors[shape.first_color + i] : polygon.own;
      const Real q = perspective ? 1 / Real(w) : 1;
      polygon.vertices.push_back({Real(x) / Real(w) - offset, Real(y) / Real(w) - offset,
                                  Real(z) / Real(w), color.r * q, color.g * q, color.b * q, q});
    }
  }
  return polygons;
}

class FrameBuffer {
 public:
  explicit FrameBuffer(const Scene& scene);

  int width, height;
  bool depth_test;
  float farthest = std::numeric_limits<float>::infinity();
  Color background;

  template <class Real>
  void plot(int x, int y, const Vertex<Real>& at, float opacity) {
    plot(x, y, float(at.z), {float(at.r / at.q), float(at.g / at.q), float(at.b / at.q), opacity});
  }
  void plot(int x, int y, float z, Color color);

  // `bias` is added before a level is cut to an integer: 0 truncates and 0.5 rounds.
  Image picture(float bias = 0.5F);

 private:
  struct Fragment {
    int pixel;
    float z;
    Color color;
  };

  std::vector<Fragment> fragments_;
};

}  // namespace pgon::test
