#pragma once

#include <array>
#include <cstdint>

#include "engine/scan/outline.h"
#include "engine/scan/varyings.h"

namespace pgon {

// Small triangles, as linear functions over their boxes. Their spans would be a few pixels each,
// and finding the ends takes longer than testing all of a box's pixels at once.
struct StampBatch {
  static constexpr int kCapacity = 32;

  template <class T>
  using Column = std::array<T, kCapacity>;

  // In column i and row j of a box it is start + i * across + j * down, modulo 2^32. Integers add
  // up alike in any order, so every vector width gives the same picture. Each has kRounder
  // added, which leaves it in a double's low bits.
  struct Ramps {
    Column<double> start, across, down;
  };

  // What one unit of each channel counts in a ramp. A level has a half added, to be cut off.
  static constexpr double kDepthUnit = 1 / kDepthStep;
  static constexpr double kLevelUnit = 0x1p16;
  // Under perspective, where levels are still to be divided by the weight.
  static constexpr double kWeightedUnit = 0x1p22;
  static constexpr double kWeightUnit = 0x1p30;

  void add(const Outline& outline, std::uint32_t own_ink) {
    item[size] = &outline.item;
    x[size] = outline.item.bounds.columns.begin;
    y[size] = outline.rows.begin;
    width[size] = outline.item.bounds.columns.size();
    height[size] = outline.rows.size();
    ink[size++] = own_ink;
  }

  int size = 0;
  Column<const Item*> item;
  Column<std::int32_t> x{}, y{}, width, height;
  Column<std::uint32_t> ink;
  std::array<Ramps, 3> edges;  // a pixel is covered where none is negative
  std::array<Ramps, alpha> channels;
};

// Computes the ramps of a batch, a vector of triangles at a time. Returns a bit for each stamp that
// is of no use, because its triangle is too thin or too foreshortened.
using StampSetUp = std::uint32_t (*)(const DisplayList& list, const Shader& shader,
                                     StampBatch& batch);
// For channels without alpha.
StampSetUp stamp_set_up_for(Interval channels);

// The edge functions fit 32 bits in a box of this many pixels, and are exact as doubles before they
// are divided by kGrid. Bounds that reach the canvas's border may have been cut, and say nothing of
// the size.
inline bool fits_stamp(const DisplayList& list, const Box& bounds) {
  constexpr int kMaxArea = (std::int64_t{1} << 31) / kGrid;
  constexpr int kMaxSide = 64;
  const auto [columns, rows] = bounds;
  return (columns.size() | rows.size()) < kMaxSide &&
         (columns.size() + 1) * (rows.size() + 1) <= kMaxArea && columns.begin > 0 &&
         rows.begin > 0 && columns.end < list.width && rows.end < list.height;
}

}  // namespace pgon
