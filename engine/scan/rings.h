#pragma once

#include <cstdint>
#include <vector>

#include "engine/scan/span_batch.h"

namespace pgon {

// Small circles on whole numbers. All of one radius have the same pixels, the midpoint circle's, so
// those are listed once.
class Rings {
 public:
  static constexpr int kMaxRadius = 64;

  // The circle must lie within the plane's columns. Every plane must have the same stride.
  void plot(int x, int y, int radius, std::uint32_t ink, const InkPlane& plane);

 private:
  struct Ring {
    std::vector<std::int32_t> offsets;  // from the centre, row by row
    std::vector<int> row_starts;        // into `offsets`, and its end
  };

  static Ring make_ring(int radius, int stride);

  std::vector<Ring> rings_;  // by radius; each is made at first need
};

}  // namespace pgon
