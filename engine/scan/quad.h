#pragma once

#include "engine/scan/outline.h"
#include "engine/scan/span_batch.h"

namespace pgon {

inline bool is_quad(const DisplayList& list, const Item& item) {
  if (item.corner_count != 5) return false;
  const Corner* const corners = &list.corners[item.first_corner];
  return !corners[1].ends_contour() && !corners[2].ends_contour();
}

// Appends a span for each row of a quadrilateral whose channels vary, several rows at a time. The
// batch must have room. It returns false, adding nothing, if a row may have two spans or if the
// varyings would lose precision.
using QuadScan = bool (*)(const Outline& outline, const Shader& shader, std::uint32_t ink,
                          SpanBatch& batch);

QuadScan quad_scan_for(Interval channels);

}  // namespace pgon
