#pragma once

#include <cstdint>

#include "engine/geometry/list_builder.h"
#include "engine/scene/scene.h"

namespace pgon {

// Like a plain polygon, a true ellipse that is level, and has no transform, pattern or outline.
bool is_plain_ellipse(const Scene& scene, const Shape& shape);

// Adds some of these top-level shapes, for as long as they are plain ellipses. Each gives one item.
// Returns the first shape that it has left.
std::uint32_t add_plain_ellipses(const Scene& scene, Range shapes, FillRule fill_rule,
                                 ListBuilder& builder, const Job& job);

}  // namespace pgon
