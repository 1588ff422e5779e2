#pragma once

#include "engine/core/job.h"
#include "engine/scene/display_list.h"

namespace pgon {

// Gives the list its `sorted` form, by the method of Newell, Newell and Sancha.
void sort_by_depth(DisplayList& list, const Job& job);

}  // namespace pgon
