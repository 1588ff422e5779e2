#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/judge/probe_cover.h"
#include "engine/render/probe.h"

namespace pgon {

// Where a polygon's edges cross the lines of probes in one row of pixels.
class ProbeCrossings {
 public:
  // `sides` must hold every edge that reaches row y.
  void cut(const DisplayList& list, std::span<const Side> sides, int y);
  void add_insides(FillRule rule, Cover& cover);

 private:
  struct Track {
    Interval lines;  // those that the edge crosses
    int direction;
    std::array<int, kProbes> probes;  // in each of them, the first past it, within the canvas
  };

  void add_edge(const DisplayList& list, FixedPoint top, FixedPoint bottom, int y, int direction);

  Buffer<Track> tracks_;
  std::vector<std::pair<int, int>> crossings_;  // of one line: a probe and a direction
};

}  // namespace pgon
