#pragma once

#include <cstdint>
#include <vector>

#include "engine/core/job.h"
#include "engine/scene/display_list.h"

namespace pgon {

// Pixels that a program gave to a shape. Claims may overlap, and may leave the canvas.
struct Claim {
  std::uint32_t shape;
  Span span;
};

struct Breach {
  int x, y;
  std::vector<std::uint32_t> shapes;
};

// Each list is sorted by y, then x.
struct AuditReport {
  std::vector<Breach> twice;   // given to shapes that share no probe in it
  std::vector<Breach> gaps;    // wholly covered by these shapes, and given to none
  std::vector<Breach> strays;  // given to shapes that do not touch its square

  bool pass() const { return twice.empty() && gaps.empty() && strays.empty(); }
};

// Checks "no pixel twice" and "no gaps" without assuming where the program samples.
AuditReport audit(const DisplayList& list, std::vector<Claim> claims, Job& job);

}  // namespace pgon
