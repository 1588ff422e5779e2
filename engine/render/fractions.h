#pragma once

#include <cstdint>

#include "engine/core/buffer.h"
#include "engine/core/job.h"
#include "engine/scene/display_list.h"

namespace pgon {

// For each pixel, rows by y, how many of its samples lie under at least one item. The list has
// antialias = kMaxAntialias.
Buffer<std::int32_t> count_covered_samples(const DisplayList& list, Job& job);

}  // namespace pgon
