#pragma once

#include <array>
#include <cstdint>

#include "engine/scan/span_batch.h"

namespace pgon {

// Single pixels on their way into an InkPlane, in drawing order. Most spans of a thin line have
// one pixel, and storing many in one loop lets their cache misses overlap.
struct PixelQueue {
  static constexpr int kCapacity = 512;
  // How many may be written after each `make_room`.
  static constexpr int kStep = 16;

  InkPlane plane;
  int size = 0;
  std::array<std::int32_t, kCapacity + kStep> offsets;
  std::array<std::uint32_t, kCapacity + kStep> inks;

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
