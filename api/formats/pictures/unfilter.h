#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/scene/color.h"

namespace pgon {

// Undoes PNG's filters, row after row, for pixels of 1, 3 or 4 bytes.
class Unfilter {
 public:
  Unfilter(int width, int channels);

  // `bytes` may be read up to kRowSlack past the row. One channel is an index into the 256 colours
  // of `palette`. Fully transparent pixels come out as zero.
  void next(int filter, const std::uint8_t* bytes, const Pixel* palette, std::span<Pixel> out);

 private:
  int channels_;
  // A pixel in each word, whatever its size, with zeros in the other bytes.
  std::vector<Pixel> row_, above_;
};

}  // namespace pgon
