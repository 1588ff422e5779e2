#include <algorithm>

#include "engine/geometry/flatten.h"
#include "engine/geometry/shapes.h"

namespace pgon {
namespace {

// A spline's control points, which repeat if it is closed and stop at the ends if not.
struct Controls {
  Points points;
  bool closed;

  int size() const { return int(points.size()); }
  Vec3 operator[](int i) const {
    return position(points[closed ? (i + size()) % size() : std::clamp(i, 0, size() - 1)]);
  }
};

void add_piece(Flattener& flattener, const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
  flattener.add({homogeneous(a), homogeneous(b), homogeneous(c), homogeneous(d)});
}

void add_bezier(const Controls& p, Flattener& flattener) {
  if (p.size() == 3 && !p.closed) {
    return add_piece(flattener, p[0], p[0] + 2.0 / 3 * (p[1] - p[0]),
                     p[2] + 2.0 / 3 * (p[1] - p[2]), p[2]);
  }
  if (p.size() < 3 || (p.size() % 3 != 1 && !(p.closed && p.size() % 3 == 0))) {
    reject("a Bezier spline has 4 points and 3 more for each further piece{}; found {}",
           p.closed ? ", or one fewer to end at the first" : ", or 3 for a quadratic curve",
           p.size());
  }
  for (int i = 0; i + 2 < p.size(); i += 3) {
    add_piece(flattener, p[i], p[i + 1], p[i + 2], p[i + 3]);
  }
}

// Uniform and cubic.
void add_b_spline(const Controls& p, Flattener& flattener) {
  if (p.size() < (p.closed ? 3 : 4)) {
    reject("a B-spline needs at least 4 points, or 3 if it is closed; found {}", p.size());
  }
  const auto joint = [&](int i) {
    return p[i] + 1.0 / 6 * ((p[i - 1] - p[i]) + (p[i + 1] - p[i]));
  };
  for (int i = p.closed ? 0 : 1; i < p.size() - (p.closed ? 0 : 2); ++i) {
    const Vec3 third = 1.0 / 3 * (p[i + 1] - p[i]);
    add_piece(flattener, joint(i), p[i] + third, p[i + 1] - third, joint(i + 1));
  }
}

void add_catmull_rom(const Controls& p, Flattener& flattener) {
  if (p.size() < 2) reject("a Catmull-Rom spline needs at least 2 points; found {}", p.size());
  const auto handle = [&](int i) { return 1.0 / 6 * (p[i + 1] - p[i - 1]); };
  for (int i = 0; i < p.size() - (p.closed ? 0 : 1); ++i) {
    add_piece(flattener, p[i], p[i] + handle(i), p[i + 1] - handle(i + 1), p[i + 1]);
  }
}

}  // namespace

void draw_spline(const Instance& instance, Pipeline& pipeline) {
  const Controls controls{instance.points(), instance.shape->closed};
  Flattener flattener(instance, pipeline);
  switch (instance.details->basis) {
    case Basis::bezier: add_bezier(controls, flattener); break;
    case Basis::b_spline: add_b_spline(controls, flattener); break;
    case Basis::catmull_rom: add_catmull_rom(controls, flattener); break;
  }
  const Figure figure = flattener.finish(controls.closed);
  if (controls.closed) return pipeline.draw_polygon(instance, figure);
  pipeline.draw_lines(instance, figure, false);
}

}  // namespace pgon
