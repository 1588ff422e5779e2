#include "engine/geometry/camera.h"

#include <algorithm>

#include "engine/core/error.h"
#include "engine/geometry/framing.h"
#include "engine/scene/grid.h"

namespace pgon {
namespace {

Vec3 default_back(const Vec3& up) {
  // The front is +z, or -y in a world whose z is up.
  const Vec3 front = std::abs(up.z) < 0.9 ? Vec3{0, 0, 1} : Vec3{0, -1, 0};
  const Vec3 right = normalized(cross(up, front));
  return 0.6 * right + 0.55 * up + cross(right, up);
}

// gluLookAt
Matrix viewing(const CameraAxes& axes, const Vec3& eye) {
  const auto& [r, u, b] = axes;
  return {r.x, r.y, r.z, -dot(r, eye), u.x, u.y, u.z, -dot(u, eye),
          b.x, b.y, b.z, -dot(b, eye), 0,   0,   0,   1};
}

// gluPerspective or glOrtho, but with x and y in pixels from the middle of the canvas.
Matrix projection(const Camera& camera, double height) {
  const double near = *camera.near;
  const double far = *camera.far;
  const double span = near - far;
  if (camera.projection == Projection::parallel) {
    const double zoom = height / *camera.extent;
    return {zoom, 0, 0, 0, 0, zoom, 0, 0, 0, 0, 2 / span, (far + near) / span, 0, 0, 0, 1};
  }
  const double zoom = height / 2 / half_height_at_unit_distance(camera);
  return {zoom, 0, 0,  0, 0, zoom, 0, 0, 0, 0, (far + near) / span, 2 * near * (far / span),
          0,    0, -1, 0};
}

Matrix viewport(const Settings& settings) {
  const double upward = settings.origin == Origin::bottom_left ? 1 : -1;
  return compose(scaling({1, upward, 1}),
                 translation({settings.width / 2.0, settings.height / 2.0, 0}));
}

}  // namespace

CameraAxes::CameraAxes(const Camera& camera) {
  const Vec3 sky = normalized(camera.up);
  back = normalized(camera.eye ? *camera.eye - camera.target.value_or(Vec3{}) : default_back(sky));
  right = normalized(cross(sky, back));
  up = cross(back, right);
}

View::View(const Scene& scene, const Settings& settings, Job& job) {
  if (!scene.camera) return;
  const CameraAxes axes(*scene.camera);
  const Camera camera = framed_camera(scene, axes, settings, job);
  to_screen = compose(compose(viewing(axes, *camera.eye), projection(camera, settings.height)),
                      viewport(settings));
  if (!std::ranges::all_of(to_screen, [](double value) { return std::isfinite(value); })) {
    reject("the camera's numbers, or the scene's, are too large or too small to compute with");
  }
  viewer = camera.projection == Projection::perspective
               ? homogeneous(*camera.eye)
               : Vec4{axes.back.x, axes.back.y, axes.back.z, 0};
  back_sign = settings.origin == Origin::bottom_left ? -1 : 1;
  volume.emplace(0.9 * kMaxCoordinate / settings.antialias);
}

}  // namespace pgon
