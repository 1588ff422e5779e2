
#include "engine/geometry/shapes.h"

namespace pgon {
namespace {

constexpr int kDefaultSegments = 16;

// A parameter with its complement. Every formula is symmetric in the two, so patches that share a
// boundary get the same points on it, whichever way they run along it.
struct Parameter {
  double t, s;

  Parameter inward() const { return {t + (s - t) * 1e-4, s + (t - s) * 1e-4}; }
};

Vec4 point_on(const Cubic& p, Parameter at) {
  const auto [t, s] = at;
  return (s * s * s * p[0] + t * t * t * p[3]) + 3 * (s * t) * (s * p[1] + t * p[2]);
}

// A third of the derivative.
Vec4 tangent_of(const Cubic& p, Parameter at) {
  const auto [t, s] = at;
  return s * s * (p[1] - p[0]) + 2 * s * t * (p[2] - p[1]) + t * t * (p[3] - p[2]);
}

// The curve along the rows at one v, and how its control points change with v.
struct Strip {
  Cubic curve, change;

  Strip(const Points& net, Parameter v) {
    for (int i = 0; i < 4; ++i) {
      const Cubic column{net[i], net[4 + i], net[8 + i], net[12 + i]};
      curve[i] = point_on(column, v);
      change[i] = tangent_of(column, v);
    }
  }

  Vec3 normal_at(Parameter u) const {
    const Vec4 point = point_on(curve, u);
    const auto along = [&](const Vec4& tangent) {
      const Vec4 step = point.w * tangent - tangent.w * point;
      return Vec3{step.x, step.y, step.z};
    };
    return cross(along(tangent_of(curve, u)), along(point_on(change, u)));
  }
};

}  // namespace

void draw_patch(const Instance& instance, Pipeline& pipeline) {
  const int given = instance.details->segments;
  const std::uint32_t segments = given != 0 ? given : kDefaultSegments;
  const std::uint32_t side = segments + 1;
  pipeline.admit(std::int64_t{side} * side);
  const auto parameter = [&](std::uint32_t step) {
    return Parameter{double(step) / segments, double(segments - step) / segments};
  };

  FigureStore store{.normal_source = Normals::derived};
  store.xy.reserve(std::size_t{side} * side);
  const bool smooth = pipeline.settings().shading == Shading::gouraud;
  for (std::uint32_t row = 0; row < side; ++row) {
    pipeline.job().check();
    const Strip strip(instance.points(), parameter(row));
    // Where a boundary shrinks to a point it has no normal, but just inside it there is one.
    const Strip inner(instance.points(), parameter(row).inward());
    for (std::uint32_t column = 0; column < side; ++column) {
      store.add_point(homogeneous(position(point_on(strip.curve, parameter(column)))));
      if (smooth) store.normals.push_back(inner.normal_at(parameter(column).inward()));
    }
  }

  store.sizes.assign(2 * std::size_t{segments} * segments, 3);
  store.corners.reserve(3 * store.sizes.size());
  for (std::uint32_t row = 0; row < segments; ++row) {
    for (std::uint32_t i = row * side; i < row * side + segments; ++i) {
      store.corners.insert(store.corners.end(),
                           {i, i + 1, i + side + 1, i, i + side + 1, i + side});
    }
  }
  pipeline.draw_faces(instance, store.figure());
}

}  // namespace pgon
