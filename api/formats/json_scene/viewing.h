#pragma once

#include <vector>

#include "api/formats/json_scene/values.h"
#include "engine/scene/scene.h"

// Transforms, the camera and the lights.

namespace pgon::json {

// A list of steps, as one matrix.
Matrix read_transform(Value& value);
Camera read_camera(Value& value);
std::vector<Light> read_lights(Value& value);

}  // namespace pgon::json
