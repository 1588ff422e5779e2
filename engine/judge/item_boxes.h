#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "engine/render/probe.h"

namespace pgon {

// For each item, the pixels that hold its vertices, whatever the canvas. Threads may share it.
class ItemBoxes {
 public:
  ItemBoxes(const Probe& probe, const Job& job);

  const Box& operator[](std::uint32_t item) const { return boxes_[item]; }

  // In ascending order, at least the items with a row, or if `transposed` a column, in an interval
  // that is `wanted`. That is asked of a few intervals, which leave out no number.
  std::vector<std::uint32_t> find(bool transposed,
                                  const std::function<bool(Interval)>& wanted) const;

 private:
  Bins bin_by(Interval Box::* axis) const;

  int bins_;  // over the canvas's rows; the first and the last take all that is beyond
  Buffer<Box> boxes_;
  std::array<Bins, 2> by_axis_;
};

}  // namespace pgon
