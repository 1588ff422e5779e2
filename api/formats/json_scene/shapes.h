#pragma once

#include "api/formats/json_scene/values.h"
#include "engine/core/job.h"
#include "engine/scene/scene.h"

namespace pgon::json {

// Appends an array of shapes to the scene.
void read_shapes(Value& value, Scene& scene, const Job& job);

// The JSON pointer of the shape and the point that `place` names.
std::string pointer_to(const Scene& scene, const Place& place);

}  // namespace pgon::json
