// Sets up a vector of edges at once. Included once for each vector target.

#include "engine/scan/edge.h"

#if defined(PGON_SCAN_EDGE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PGON_SCAN_EDGE_LANES_INL_H
#undef PGON_SCAN_EDGE_LANES_INL_H
#else
#define PGON_SCAN_EDGE_LANES_INL_H
#endif

#include "engine/core/doubles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE::doubles {

HWY_INLINE Lanes nearest(Lanes value) {
  return value + all(kRounder) - all(kRounder);
}

// Coordinates as doubles, counted from the first sample.
HWY_INLINE Lanes load_coordinates(const Fixed* from, const Sampling& sampling) {
  const hn::RebindToSigned<Doubles> integers;
  const auto biased = hn::LoadU(integers, from) + hn::BitCast(integers, all(kRounder));
  return hn::BitCast(kDoubles, biased) - all(kRounder + double(sampling.offset));
}

// Sampling::first_row. The quotient is 1 / (2 kGrid) from any tie, far more than its error.
HWY_INLINE Lanes first_rows(Lanes y, const Sampling& sampling) {
  return nearest((y + all(sampling.y_tie + (kGrid - 1) / 2.0)) * all(1.0 / kGrid));
}

// An Edge in each lane. At its first row, and counted from the column nearest to its top, an edge's
// N is below 1.5 kGrid times its run or its rise, so doubles hold it exactly.
struct EdgeLanes {
  static constexpr double kLongest = 350 * kGrid;
  static_assert(1.5 * kGrid * kLongest < 0x1p53);

  Lanes numerator, dx, inverse_dy, rounder;
  hn::Mask<Doubles> too_long;  // those lanes have no meaning

  // Steps count from `row`, which is not above `top_row`, the first that the edge crosses.
  HWY_INLINE EdgeLanes(Lanes from_x, Lanes from_y, Lanes to_x, Lanes to_y, Lanes top_row, Lanes row,
                       const Sampling& sampling) {
    const auto down = from_y < to_y;
    const Lanes top_x = hn::IfThenElse(down, from_x, to_x);
    const Lanes rise = hn::Abs(to_y - from_y);
    dx = hn::IfThenElse(down, to_x, from_x) - top_x;
    inverse_dy = all(1) / rise;
    too_long = hn::Max(hn::Abs(dx), rise) > all(kLongest);
    const Lanes column = nearest(top_x * all(1.0 / kGrid));
    const Lanes below_top = top_row * all(kGrid) - hn::Min(from_y, to_y);
    const Lanes n = (top_x - column * all(kGrid)) * rise + below_top * dx + all(sampling.x_tie);
    const Lanes near_m = nearest(n * all(1.0 / kGrid));
    const Lanes m = near_m + hn::IfThenElseZero(n > near_m * all(kGrid), all(1));
    numerator = m + ((rise - all(1)) * all(0.5) + (row - top_row) * dx);
    rounder = column + all(kRounder);
  }
};

// Those lanes, to be taken one by one.
class SpilledEdges {
 public:
  HWY_INLINE explicit SpilledEdges(const EdgeLanes& edges)
      : numerators_(spilled(edges.numerator)),
        dxs_(spilled(edges.dx)),
        inverse_dys_(spilled(edges.inverse_dy)),
        rounders_(spilled(edges.rounder)) {}

  HWY_INLINE Edge operator[](int lane) const {
    Edge edge;
    edge.numerator = numerators_[lane];
    edge.dx = dxs_[lane];
    edge.inverse_dy = inverse_dys_[lane];
    edge.rounder = rounders_[lane];
    return edge;
  }

 private:
  std::array<double, kLanes> numerators_, dxs_, inverse_dys_, rounders_;
};

}  // namespace pgon::HWY_NAMESPACE::doubles
HWY_AFTER_NAMESPACE();

#endif
