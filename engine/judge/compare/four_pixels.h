#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "engine/scene/color.h"

// Four pixels at a time, in the vectors that every 64-bit processor has.

namespace pgon::four {

inline constexpr int kLanes = 4;
// A comparison gives -1 in each lane where it holds, and 0 elsewhere.
using Lanes = std::int32_t __attribute__((vector_size(16)));

inline Lanes all(std::uint32_t value) {
  return Lanes{} + std::int32_t(value);
}

inline Lanes load(const Pixel* pixels) {
  Lanes lanes;
  std::memcpy(&lanes, pixels, sizeof lanes);
  return lanes;
}

inline bool any(Lanes lanes) {
  using Halves = std::uint64_t __attribute__((vector_size(16)));
  const auto halves = std::bit_cast<Halves>(lanes);
  return (halves[0] | halves[1]) != 0;
}

inline int sum(Lanes lanes) {
  return lanes[0] + lanes[1] + lanes[2] + lanes[3];
}

// For each pixel, the largest difference of a channel.
inline Lanes distances(Lanes first, Lanes second) {
  using Bytes = std::uint8_t __attribute__((vector_size(16)));
  const auto larger = [](Lanes one, Lanes other) {
    const auto a = std::bit_cast<Bytes>(one);
    const auto b = std::bit_cast<Bytes>(other);
    return std::bit_cast<Lanes>(a > b ? a : b);
  };
  // No byte borrows from the next.
  using Words = std::uint32_t __attribute__((vector_size(16)));
  const auto high = std::bit_cast<Words>(larger(first, second));
  Lanes gap = std::bit_cast<Lanes>((high - std::bit_cast<Words>(first)) |
                                   (high - std::bit_cast<Words>(second)));
  gap = larger(gap, gap >> 16);
  return larger(gap, gap >> 8) & 255;
}

}  // namespace pgon::four
