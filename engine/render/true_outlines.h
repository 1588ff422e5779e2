#pragma once

#include "engine/core/job.h"
#include "engine/scene/display_list.h"

namespace pgon {

// The edges, lines and curves of a list as thin white lines on black, for a picture of its canvas
// that has this size.
DisplayList true_outlines(const DisplayList& list, int width, int height, Job& job);

// Settings for such a picture: antialiased unless it is large.
Settings smooth_canvas(int width, int height);

}  // namespace pgon
