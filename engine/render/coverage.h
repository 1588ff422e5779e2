#pragma once

#include <cstdint>
#include <vector>

#include "engine/core/buffer.h"
#include "engine/core/job.h"
#include "engine/scene/display_list.h"

namespace pgon {

struct ShapeCoverage {
  std::int64_t pixels = 0;
  std::int64_t visible = 0;  // those in which it is the frontmost
  Box bounds{};              // meaningless without pixels
};

// What to keep for each pixel: the frontmost shape or -1, or the number of shapes.
enum class CoverageGrid { none, ids, counts };

struct Coverage {
  std::int64_t covered = 0;     // pixels under at least one shape
  std::int64_t overlapped = 0;  // pixels under several
  std::vector<ShapeCoverage> shapes;
  Buffer<std::int32_t> grid;  // rows by y
};

Coverage measure_coverage(const DisplayList& list, CoverageGrid grid, Job& job);

}  // namespace pgon
