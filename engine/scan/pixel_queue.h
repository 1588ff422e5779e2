#pragma once

#include <array>
#include <cstdint>

#include "engine/scan/span_batch.h"

namespace pgon {

// A band as a kernel sees it that steps along rows or, with x and y exchanged, along columns.
struct PlotFrame {
  Box box;
  double first_column, end_column;
  double row_stride, column_stride;
};

// Single pixels on their way into an InkPlane, in drawing order. Most spans of a thin line have
// one pixel, and storing many in one loop lets their cache misses overlap.
struct PixelQueue {
  static constexpr int kCapacity = 512;
  // Twice this many may be written after each `make_room`.
  static constexpr int kStep = 16;

  InkPlane plane;
  std::array<PlotFrame, 2> frames;  // for stepping along x, and along y
  double origin = 0;                // the offset of (0, 0)
  double spare = 0;                 // where pixels that do not show go
  int size = 0;
  std::array<std::int32_t, kCapacity + 2 * kStep> offsets;
  std::array<std::uint32_t, kCapacity + 2 * kStep> inks;

  // Needs an empty queue.
  void aim_at(const InkPlane& band, int width) {
    if (band.pixels == plane.pixels && band.rows == plane.rows) return;
    plane = band;
    origin = -double(band.rows.begin) * band.stride;
    spare = double(band.rows.size()) * band.stride;
    const auto frame = [](Box box, double row_stride, double column_stride) {
      return PlotFrame{box, double(box.columns.begin), double(box.columns.end), row_stride,
                       column_stride};
    };
    frames = {frame({band.rows, {0, width}}, 1, band.stride),
              frame({{0, width}, band.rows}, band.stride, 1)};
  }

  void make_room() {
    if (size > kCapacity) flush();
  }

  void flush() {
    const int count = size;
#pragma GCC unroll 4
    for (int i = 0; i < count; ++i) plane.pixels[offsets[i]] = inks[i];
    size = 0;
  }
};

}  // namespace pgon
