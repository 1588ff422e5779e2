#include "engine/geometry/framing.h"

#include <algorithm>
#include <limits>

#include "engine/geometry/instance.h"

namespace pgon {
namespace {

// The share of the picture's width or height that the scene fills.
constexpr double kFill = 0.9;

// Calls `visit` with points of a shape's own space whose convex hull holds it, or very nearly.
template <class Visit>
void for_each_hull_point(const Instance& instance, Visit&& visit) {
  const ShapeType type = instance.shape->type;
  if (type == ShapeType::flood_fill || type == ShapeType::boundary_fill) return;
  const auto visit_ring = [&](const Vec3& center, const Vec3& across, const Vec3& along) {
    constexpr int kSteps = 16;
    for (int step = 0; step < kSteps; ++step) {
      const Vec2 turn = on_unit_circle(360.0 * step / kSteps);
      visit(center + turn.x * across + turn.y * along);
    }
  };
  const Points points = instance.points();
  const ShapeDetails& details = *instance.details;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec3 p = position(points[i]);
    visit(p);
    if (type == ShapeType::extrude) visit(p + details.by);
    if (type == ShapeType::revolve) visit_ring({0, p.y, 0}, {p.x, 0, p.z}, {p.z, 0, -p.x});
    if (type == ShapeType::circle || type == ShapeType::ellipse) {
      visit_ring(p, {details.radii.x, 0, 0}, {0, details.radii.y, 0});
    }
  }
}

// The largest of some value and of its negative.
struct Reach {
  double above = -std::numeric_limits<double>::infinity();
  double below = above;

  void add(double value, double allowance) {
    above = std::max(above, allowance + value);
    below = std::max(below, allowance - value);
  }
  double middle() const { return above / 2 - below / 2; }
  double half(bool centered) const {
    return centered ? above / 2 + below / 2 : std::max(above, below);
  }
};

// The scene along a camera's axes. A point is in the picture if |x - eye.x| <= slope.x * (eye.z -
// z), and likewise in y; so x and y are measured with an allowance of slope * z.
struct Bulk {
  Reach x, y, z;
};

Bulk measure(const Scene& scene, const CameraAxes& axes, const Vec3& origin, Vec2 slope, Job& job) {
  Bulk bulk;
  std::uint64_t count = 0;
  const Instance top(scene, scene.settings);
  const auto add = [&](const Vec3& world) {
    job.check_at(count++);
    const Vec3 p = axes.to_camera(world - origin);
    bulk.x.add(p.x, slope.x * p.z);
    bulk.y.add(p.y, slope.y * p.z);
    bulk.z.add(p.z, 0);
  };
  for (const Shape& shape : scene.shapes) {
    for_each_leaf(top.enter(shape), [&](const Instance& leaf) {
      const bool moved = leaf.model != kIdentity;
      for_each_hull_point(
          leaf, [&](const Vec3& p) { add(moved ? position(leaf.model * homogeneous(p)) : p); });
    });
  }
  if (count == 0) add(origin);
  return bulk;
}

// Takes the distances of the scene's nearest and farthest points.
void fit_planes(Camera& camera, double nearest, double farthest, double size) {
  const bool parallel = camera.projection == Projection::parallel;
  if (!camera.far) camera.far = std::max({farthest, camera.near.value_or(0), 0.0}) + size;
  if (camera.near) return;
  if (parallel) {
    camera.near = std::min(std::max(nearest - size, 0.0), *camera.far - size);
  } else {
    camera.near = std::clamp(nearest / 2, std::min(0.1, *camera.far / 1e4), *camera.far / 2);
  }
}

}  // namespace

double half_height_at_unit_distance(const Camera& camera) {
  const Vec2 turn = on_unit_circle(camera.fov / 2);
  return turn.y / turn.x;
}

Camera framed_camera(const Scene& scene, const CameraAxes& axes, const Settings& settings,
                     Job& job) {
  Camera camera = *scene.camera;
  const bool parallel = camera.projection == Projection::parallel;
  if (camera.eye && camera.near && camera.far && (camera.extent || !parallel)) return camera;

  const double aspect = double(settings.width) / settings.height;
  const double slope = parallel ? 0 : kFill * half_height_at_unit_distance(camera);
  const Vec3 origin = camera.eye.value_or(camera.target.value_or(Vec3{}));
  const Bulk bulk = measure(scene, axes, origin, {slope * aspect, slope}, job);
  const bool centered = !camera.eye && !camera.target;
  const double half_height = std::max(bulk.x.half(centered) / aspect, bulk.y.half(centered));
  double size = std::max(2 * bulk.z.half(true), half_height - slope * bulk.z.above);
  if (size <= 1e-12 * std::abs(bulk.z.above)) size = std::max(1.0, 1e-6 * std::abs(bulk.z.above));
  if (parallel && !camera.extent) camera.extent = half_height > 0 ? 2 * half_height / kFill : size;

  double distance = 0;  // of the eye from the origin
  if (!camera.eye) {
    distance = bulk.z.above + std::max(size / 16, camera.near.value_or(0) * 1.01);
    distance = parallel ? distance + size : std::max(distance, half_height / slope);
    const Vec2 aside = centered ? Vec2{bulk.x.middle(), bulk.y.middle()} : Vec2{};
    camera.eye = origin + axes.to_world({aside.x, aside.y, distance});
  }
  fit_planes(camera, distance - bulk.z.above, distance + bulk.z.below, size);
  return camera;
}

}  // namespace pgon
