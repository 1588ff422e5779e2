#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/scene/color.h"

namespace pgon {

// Undoes the PNG filters of rows with 8-bit channels, from the top row down.
class Unfilter {
 public:
  // Rows that are undone together.
  static constexpr int kGroup = 16;

  // One channel is an index into `palette`, which must outlive this.
  Unfilter(int width, int channels, const Pixel* palette);

  // Takes up to kGroup rows, each a valid filter byte and its pixels. They must be followed by
  // kRowSlack readable bytes. Fully transparent pixels come out as zero.
  void next(const std::uint8_t* rows, int count, Pixel* out);

 private:
  std::size_t width_;
  int channels_;
  const Pixel* palette_;
  // The row above the group, and then the group's. A pixel's channels are as stored.
  std::array<std::vector<Pixel>, kGroup + 1> rows_;
};

}  // namespace pgon
