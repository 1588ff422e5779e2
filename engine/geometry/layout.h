#pragma once

#include "engine/core/job.h"
#include "engine/scene/display_list.h"
#include "engine/scene/scene.h"

namespace pgon {

// What a list keeps of the things that cover no pixel.
enum class Unseen : std::uint8_t {
  left_out,         // as little as is quick
  off_canvas_kept,  // shapes outside the canvas, which a mistaken program may bring onto it
  all_kept,         // also faces that are culled or out of view, without outlines, so that none is
                    // renumbered
};

// Takes a scene to screen space under `settings`, which stand in for the scene's own. An Error
// carries the shape and the point at fault. Seed fills cover nothing yet.
DisplayList lay_out(const Scene& scene, const Settings& settings, Unseen unseen, Job& job);

}  // namespace pgon
