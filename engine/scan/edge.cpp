#include "engine/scan/edge.h"

namespace pgon {

Edge::Start Edge::seek(FixedPoint top, FixedPoint bottom, int row, const Sampling& sampling) {
  if (top.y == bottom.y) return {};
  // Above a nearly level edge its line is far away, so the column is taken where the edge begins.
  const int first = std::max(row, sampling.first_row(top.y));
  const auto [n, dy] = exact_crossing(top, bottom, sampling.sample(0, first).y);
  const auto m = ceil_div<Int128>(n - Int128{sampling.offset} * dy + sampling.x_tie, kGrid);
  const Int128 column = m / dy;
  return {std::int64_t(column),
          double(Fixed(m - column * dy)) - double(first - row) * double(bottom.x - top.x)};
}

}  // namespace pgon
