#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/judge/compare/four_pixels.h"
#include "engine/judge/verdict.h"
#include "engine/scene/color.h"

namespace pgon {

// The largest difference of a channel, in levels.
inline int distance(Pixel a, Pixel b) {
  return four::distances(four::Lanes{std::int32_t(a)}, four::Lanes{std::int32_t(b)})[0];
}

// Makes each channel's range from `low` to `high` hold the pixel's.
inline void widen(Pixel& low, Pixel& high, Pixel pixel) {
  for (Pixel mask = 255; mask != 0; mask <<= 8) {
    low = (low & ~mask) | std::min(low & mask, pixel & mask);
    high = (high & ~mask) | std::max(high & mask, pixel & mask);
  }
}

// Needs at least one pixel.
Pixel most_common(std::span<const Pixel> pixels);

// Says whether an answer's pixel shows a colour.
struct Matcher {
  int tolerance;
  bool coverage_only;
  Pixel background;

  bool is_background(Pixel pixel) const { return distance(pixel, background) <= tolerance; }
  bool is_painted(Pixel expected, Pixel actual) const {
    return expected != background || !is_background(actual);
  }
  bool shows(Pixel expected, Pixel actual) const {
    if (coverage_only) return is_background(expected) == is_background(actual);
    return distance(expected, actual) <= tolerance;
  }
  // The opposite, for four pixels.
  four::Lanes differs(four::Lanes expected, four::Lanes actual) const {
    if (coverage_only) return is_drawn(expected) ^ is_drawn(actual);
    return four::distances(expected, actual) > tolerance;
  }
  four::Lanes is_drawn(four::Lanes pixels) const {
    return four::distances(pixels, four::all(background)) > tolerance;
  }
  // Whether it shows some colour that is between `low` and `high` in each channel.
  bool shows_between(Pixel low, Pixel high, Pixel actual) const;

  // For a pixel that is wrong.
  Mark classify(Pixel expected, Pixel actual) const {
    if (expected == background) return Mark::extra;
    return is_background(actual) ? Mark::missing : Mark::wrong_color;
  }

  // Lists the columns that do not show the expected colour, and counts the painted ones.
  std::int64_t compare(std::span<const Pixel> expected, std::span<const Pixel> actual,
                       std::vector<int>& differing) const;
};

}  // namespace pgon
