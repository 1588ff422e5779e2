#pragma once

#include "engine/geometry/layout.h"

namespace pgon {

// Lays a scene out and makes the list ready to render: its seed fills grown, and its items sorted
// if that is how it hides surfaces.
DisplayList build_display_list(const Scene& scene, const Settings& settings, Job& job,
                               Unseen unseen = Unseen::off_canvas_kept);

}  // namespace pgon
