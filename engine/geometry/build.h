#pragma once

#include "engine/core/job.h"
#include "engine/scene/display_list.h"
#include "engine/scene/scene.h"

namespace pgon {

// Takes a scene to screen space under `settings`, which stand in for the scene's own. An Error
// carries the shape and the point at fault.
DisplayList build_display_list(const Scene& scene, const Settings& settings, Job& job);

}  // namespace pgon
