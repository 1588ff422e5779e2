#pragma once

#include "engine/geometry/camera.h"

namespace pgon {

// tan(fov / 2)
double half_height_at_unit_distance(const Camera& camera);

// The scene's camera, with the eye, the extent and the planes that it lacks chosen so that the
// whole scene is in the picture.
Camera framed_camera(const Scene& scene, const CameraAxes& axes, const Settings& settings,
                     Job& job);

}  // namespace pgon
