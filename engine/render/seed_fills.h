#pragma once

#include "engine/core/job.h"
#include "engine/scene/display_list.h"

namespace pgon {

// The last step in making a list: finds the region that each seed fill reaches in the picture of
// the items before it. From then on a fill is scanned, band by band, like any other item.
void grow_seed_fills(DisplayList& list, Job& job);

}  // namespace pgon
