#pragma once

#include <array>
#include <cstdint>

#include "engine/scan/pixel_queue.h"

namespace pgon {

// Short pieces of thin lines, in drawing order. Setting one up costs more than stepping it, so they
// wait to be set up a vector at a time.
struct ShortSegments {
  static constexpr int kCapacity = 64;
  static constexpr Fixed kMaxExtent = 64 * kGrid;  // along each axis

  template <class T>
  using Column = std::array<T, kCapacity>;

  static bool is_short(FixedPoint a, FixedPoint b) {
    return std::uint64_t(b.x - a.x + kMaxExtent) <= 2 * kMaxExtent &&
           std::uint64_t(b.y - a.y + kMaxExtent) <= 2 * kMaxExtent;
  }

  // Takes positions of the pen. A segment is stepped along its longer axis, unless `crosswise`.
  void add(FixedPoint a, FixedPoint b, bool crosswise, std::uint32_t with_ink) {
    a_x[size] = double(a.x);
    a_y[size] = double(a.y);
    b_x[size] = double(b.x);
    b_y[size] = double(b.y);
    across[size] = crosswise ? 1 : 0;
    ink[size++] = with_ink;
  }

  int size = 0;
  // A vector may read past `size`.
  Column<double> a_x{}, a_y{}, b_x{}, b_y{}, across{};
  Column<std::uint32_t> ink;
};

// Needs a segment. Queues the segments' pixels, which are those that a LinePlot gives.
using ShortSegmentPlot = void (*)(const ShortSegments& segments, PixelQueue& queue);

ShortSegmentPlot short_segment_plot();

}  // namespace pgon
