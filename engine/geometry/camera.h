#pragma once

#include <optional>

#include "engine/core/job.h"
#include "engine/geometry/algebra.h"
#include "engine/geometry/clipping.h"
#include "engine/scene/scene.h"

namespace pgon {

// A camera's axes in the world: of length 1, with `back` from the target toward the eye.
struct CameraAxes {
  Vec3 right, up, back;

  // Without an eye, the camera stands a little to the right of the front and above it.
  explicit CameraAxes(const Camera& camera);

  Vec3 to_camera(const Vec3& v) const { return {dot(right, v), dot(up, v), dot(back, v)}; }
  Vec3 to_world(const Vec3& v) const { return v.x * right + v.y * up + v.z * back; }
};

// How the world is seen. Without a camera it is in pixels already, and seen from z = -infinity.
struct View {
  Matrix to_screen = kIdentity;  // the viewing transform, the projection and the viewport
  Vec4 viewer{0, 0, -1, 0};      // the eye or, with w = 0, the direction toward it
  int back_sign = 1;             // of a back face's shoelace area on the screen
  std::optional<ViewVolume> volume;

  View(const Scene& scene, const Settings& settings, Job& job);

  // Not of length 1.
  Vec3 toward_viewer(const Vec3& from) const {
    return Vec3{viewer.x, viewer.y, viewer.z} - viewer.w * from;
  }
};

}  // namespace pgon
