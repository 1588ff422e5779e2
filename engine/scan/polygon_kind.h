#pragma once

#include <cstdint>

#include "engine/core/job.h"
#include "engine/scene/display_list.h"

namespace pgon {

enum class PolygonKind : std::uint8_t {
  convex,
  concave,            // also several contours that keep apart
  self_intersecting,  // edges cross or touch, other than neighbours at their common vertex
  degenerate,         // it encloses nothing: it lies on one line, or goes back the way it came
};

// Exactly, in n log n. A vertex that repeats the one before it is ignored.
PolygonKind classify_polygon(const DisplayList& list, const Item& item, const Job& job);

}  // namespace pgon
