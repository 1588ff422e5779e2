#pragma once

#include <string>
#include <string_view>

#include "engine/core/error.h"
#include "engine/core/job.h"
#include "engine/scene/scene.h"

namespace pgon {

// A way of writing scenes down.
struct SceneFormat {
  // Errors carry a line or a pointer.
  Scene (*read)(const std::string& text, Job& job);
  // Adds the line or the pointer for the shape and point at which the engine found a fault.
  void (*locate)(std::string_view text, const Scene& scene, Place& place);
};

extern const SceneFormat kPgonFormat;
extern const SceneFormat kJsonFormat;
extern const SceneFormat kObjFormat;

}  // namespace pgon
