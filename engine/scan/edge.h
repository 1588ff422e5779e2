#pragma once

#include <bit>
#include <cstdint>
#include <cstdlib>

#include "engine/scene/grid.h"

namespace pgon {

// How many rows an Edge stays exact for, and so the tallest band.
inline constexpr int kMaxSweepRows = 128;

// An exact x in grid units. The denominator is positive.
struct Fraction {
  Int128 numerator;
  Fixed denominator;
};

// Where the line from `top` to `bottom` has the height y. Needs top.y < bottom.y.
inline Fraction exact_crossing(FixedPoint top, FixedPoint bottom, Fixed y) {
  const Fixed dy = bottom.y - top.y;
  return {Int128{top.x} * dy + Int128{y - top.y} * (bottom.x - top.x), dy};
}

// Gives, row by row, the first column whose sample counts as past an edge, exactly.
//
// At a row the edge has x = N / dy for an integer N. With M = ceil(N / kGrid) the column is
// ceil(M / dy), and each row adds dx to M. That is the integer nearest to (M + (dy - 1) / 2) / dy,
// a quotient at least 1 / (2 dy) from any tie. M is kept relative to a nearby column, where it
// stays below 2^50 for kMaxSweepRows rows. So a double holds it exactly, and multiplying by 1 / dy
// errs by under 1 / (4 dy): too little to change the rounding.
struct Edge {
  double numerator;
  double dx;
  double inverse_dy;
  double rounder;  // kRounder plus the nearby column

  Edge() = default;

  // Needs top.y <= bottom.y. Steps count from `row`, which may lie above the edge; a column has a
  // meaning only in a row that the edge crosses.
  Edge(FixedPoint top, FixedPoint bottom, int row, const Sampling& sampling) {
    const Fixed run = bottom.x - top.x;
    const Fixed rise = bottom.y - top.y;
    const Fixed below_top = row * kGrid + sampling.offset - top.y;
    dx = double(run);
    inverse_dy = 1 / double(rise);
    Start start;
    if ((std::abs(run) | rise | std::abs(below_top)) < (1 << 30)) [[likely]] {
      start.column = floor_pixel(top.x);
      const Fixed n = (top.x - sampling.offset - start.column * kGrid) * rise + below_top * run;
      start.m = double(floor_pixel(n + sampling.x_tie + kGrid - 1));
    } else {
      start = seek(top, bottom, row, sampling);
    }
    numerator = start.m + double(rise - 1) / 2;
    rounder = kRounder + double(start.column);
  }

  int column() const { return int(std::bit_cast<std::int64_t>(numerator * inverse_dy + rounder)); }
  void step() { numerator += dx; }

 private:
  struct Start {
    std::int64_t column;
    double m;
  };

  // The set-up for products that need 128 bits.
  static Start seek(FixedPoint top, FixedPoint bottom, int row, const Sampling& sampling);
};

}  // namespace pgon
