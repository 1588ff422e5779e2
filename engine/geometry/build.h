#pragma once

#include "engine/core/job.h"
#include "engine/scene/display_list.h"
#include "engine/scene/scene.h"

namespace pgon {

// What becomes of a face that is culled or out of view. As an item without an outline, it lets the
// others keep their numbers.
enum class DroppedFaces : bool { left_out, kept_empty };

// Takes a scene to screen space under `settings`, which stand in for the scene's own. An Error
// carries the shape and the point at fault.
DisplayList build_display_list(const Scene& scene, const Settings& settings, Job& job,
                               DroppedFaces dropped = DroppedFaces::left_out);

}  // namespace pgon
