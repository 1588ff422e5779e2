#pragma once

#include <array>
#include <cstdint>

#include "engine/scan/outline.h"
#include "engine/scan/varyings.h"

namespace pgon {

// A small triangle, as linear functions over its box. Its spans would be a few pixels each, and
// finding their ends takes longer than testing all of the box's pixels at once.
struct Stamp {
  // In column i and row j of the box it is start + i * across + j * down, modulo 2^32. Integers
  // add up alike in any order, so every vector width gives the same picture.
  struct Ramp {
    std::uint32_t start, across, down;
  };

  // What one unit of each channel counts in a ramp. A level has a half added, to be cut off.
  static constexpr double kDepthUnit = 1 / kDepthStep;
  static constexpr double kLevelUnit = 0x1p16;
  // Under perspective, where levels are still to be divided by the weight.
  static constexpr double kWeightedUnit = 0x1p22;
  static constexpr double kWeightUnit = 0x1p30;

  int x, y, width, height;
  std::uint32_t ink;
  std::array<Ramp, 3> edges;  // a pixel is covered where none is negative
  std::array<Ramp, alpha> channels;
};

// Fills in `stamp` from a triangle, or returns false if it is too large or too thin for that.
using StampSetUp = bool (*)(const Outline& outline, const Shader& shader, Stamp& stamp);
// For channels without alpha.
StampSetUp stamp_set_up_for(Interval channels);

// The edge functions fit 32 bits in a box of this many pixels. Bounds that reach the canvas's
// border may have been cut, and say nothing of the size.
inline bool fits_stamp(const DisplayList& list, const Box& bounds) {
  constexpr int kMaxArea = (std::int64_t{1} << 31) / kGrid;
  constexpr int kMaxSide = 64;
  const auto [columns, rows] = bounds;
  return (columns.size() | rows.size()) < kMaxSide &&
         (columns.size() + 1) * (rows.size() + 1) <= kMaxArea && columns.begin > 0 &&
         rows.begin > 0 && columns.end < list.width && rows.end < list.height;
}

}  // namespace pgon
