#pragma once

#include "engine/scan/outline.h"
#include "engine/scan/span_batch.h"

namespace pgon {

inline bool is_triangle(const DisplayList& list, const Item& item) {
  return item.corner_count == 4 && !list.corners[item.first_corner + 1].ends_contour();
}

// Appends a span for each row of a triangle, several rows at a time. The batch must have room.
// Interpolating along edges and rows gives a plane here, so the varyings come from that; it
// returns false, adding nothing, for the rare sliver whose plane would lose precision.
using TriangleScan = bool (*)(const Outline& outline, const Shader& shader, std::uint32_t ink,
                              SpanBatch& batch);

TriangleScan triangle_scan_for(Interval channels);

}  // namespace pgon
