#pragma once

#include <vector>

#include "engine/core/job.h"
#include "engine/geometry/list_builder.h"
#include "engine/scene/scene.h"

namespace pgon {

// The stretches of top-level shapes that are left once plain ones outside the canvas are taken out,
// as in a close view of a large map. Looking pays only if nearly all are, so otherwise the one
// stretch has them all. Plain shapes must skip the pipeline, and depth must not count, since every
// vertex bears on its range.
std::vector<Range> shapes_in_sight(const Scene& scene, const Settings& settings,
                                   const ListBuilder& builder, const Job& job);

}  // namespace pgon
