#pragma once

#include <cstddef>
#include <span>

#include "engine/scene/color.h"
#include "engine/scene/grid.h"

namespace pgon {

// How a picture is cut into bands of rows. It never depends on the number of threads.
struct BandPlan {
  int width;
  int height;
  int band_height;

  int bands() const { return (height + band_height - 1) / band_height; }
  Interval rows_of(int band) const {
    return {band * band_height, std::min(height, (band + 1) * band_height)};
  }
};

// The finished rows of one band, valid during Sink::take. A row may be read up to 64 values past
// its end.
struct Band {
  int index;
  Interval rows;
  int width;
  std::ptrdiff_t stride;
  const Pixel* pixels;

  std::span<const Pixel> row(int y) const {
    return {pixels + (y - rows.begin) * stride, std::size_t(width)};
  }
};

// Takes finished rows while they are in cache.
class Sink {
 public:
  virtual ~Sink() = default;
  // Called once, before any band. `slots` bounds the `slot` of later calls.
  virtual void begin(const BandPlan& plan, int slots) = 0;
  // Called once for each band, in any order and from several threads, each with its own `slot`.
  virtual void take(const Band& band, int slot) = 0;
};

}  // namespace pgon
