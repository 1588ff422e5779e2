#pragma once

#include <bit>
#include <span>

#include "engine/scene/display_list.h"

namespace pgon {

// An x and a y, in the vectors that every 64-bit processor has.
using DoublePair = double __attribute__((vector_size(16)));
using FixedPair = Fixed __attribute__((vector_size(16)));

// Between a point and its coordinates as doubles, with kRounder added.
inline DoublePair with_rounder(FixedPoint point) {
  return std::bit_cast<DoublePair>(std::bit_cast<FixedPair>(point) +
                                   std::bit_cast<Fixed>(kRounder));
}
inline FixedPair without_rounder(DoublePair pair) {
  return std::bit_cast<FixedPair>(pair) - std::bit_cast<Fixed>(kRounder);
}

// The least box that holds some vertices, with kRounder added: few processors can compare pairs of
// integers.
struct Hull {
  DoublePair low, high;

  explicit Hull(FixedPoint point) : low(with_rounder(point)), high(low) {}

  // Needs a corner.
  template <std::size_t Count>
  [[gnu::always_inline]] Hull(const FixedPoint* vertices, std::span<const Corner, Count> corners)
      : Hull(vertices[corners.back().vertex()]) {
    // Two at a time, so that no comparison waits for the one before it.
    for (std::size_t i = 0; i + 1 < corners.size(); i += 2) {
      Hull two(vertices[corners[i].vertex()]);
      two.add(Hull(vertices[corners[i + 1].vertex()]));
      add(two);
    }
  }

  void add(const Hull& other) {
    low = low < other.low ? low : other.low;
    high = high > other.high ? high : other.high;
  }

  Extent extent() const {
    return {std::bit_cast<FixedPoint>(without_rounder(low)),
            std::bit_cast<FixedPoint>(without_rounder(high))};
  }
};

// Of an item's vertices. Without any, `low` lies beyond `high`.
inline Extent extent_of(const DisplayList& list, const Item& item) {
  constexpr Fixed kFar = 2 * kMaxCoordinate * kGrid;
  if (item.corner_count == 0) return {{kFar, kFar}, {-kFar, -kFar}};
  return Hull(list.vertices.data(), list.corners_of(item)).extent();
}

}  // namespace pgon
