#pragma once

#include "engine/core/job.h"
#include "engine/scene/display_list.h"

// Views that draw the same items in other colours, all opaque and on black.

namespace pgon {

// Each shape gets a colour that no other has.
void color_by_shape(DisplayList& list);

// Greys, linear in depth: white at the nearest vertex, and dark but not black at the farthest.
void color_by_depth(DisplayList& list, const Job& job);

}  // namespace pgon
