#include "engine/scan/quad.h"

#include "engine/core/vector_target.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/scan/quad.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "engine/scan/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE {
namespace {

using namespace rows;

// Where one of the two chains from the top vertex to the bottom one crosses each row.
template <int Last>
struct Crossings {
  RowVector column;
  RowVector x;  // in grid units from the first column's sample
  std::array<RowVector, Last> values;
};

template <int Last>
class Quad {
 public:
  // False if its outline turns up or down more than twice, or its weights lie far apart.
  HWY_INLINE bool fit(const Outline& outline, const Shader& shader) {
    const DisplayList& list = outline.list;
    const Corner* const corners = &list.corners[outline.item.first_corner];
    const auto key = [&](int i) { return list.vertices[corners[i].vertex()].y * 4 + i; };
    const auto [low_even, high_even] = std::minmax({key(0), key(2)});
    const auto [low_odd, high_odd] = std::minmax({key(1), key(3)});
    if (low_even > high_odd || low_odd > high_even) return false;
    const auto top = int(std::min(low_even, low_odd) & 3);
    bottom_ = int((std::max(high_even, high_odd) - top) & 3);

    const double scale = Last > weight ? shader.weight_scale(outline.item) : 0;
    double least_weight = 1;
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) {
      const std::uint32_t vertex = corners[(top + i) & 3].vertex();
      places_[i] = list.vertices[vertex];
      values_[i] = shader.at(outline.item, vertex, scale);
      least_weight = std::min(least_weight, values_[i][weight]);
    }
    return scale == 0 || least_weight >= 1 / kMaxWeightFall;
  }

  // Crossings closer than this leave too few bits for a sample's place between them.
  HWY_INLINE double least_width() const {
    Fixed reach = 0;
    for (const FixedPoint place : places_) reach = std::max(reach, std::abs(place.x));
    return 0x1p-26 * double(reach + kGrid);
  }

  // For the rows from `first` on, along the chain that steps through the vertices by `turn`.
  HWY_INLINE Crossings<Last> cross(int turn, int first, const Sampling& sampling) const {
    Crossings<Last> found;
    found.column = found.x = all(0);
    found.values.fill(all(0));
    const RowVector steps = hn::Iota(kDoubles, 0);
    const FixedPoint origin = sampling.sample(0, first);
    for (int from = 0; from != bottom_; from = (from + turn) & 3) {
      const int to = (from + turn) & 3;
      const FixedPoint top = places_[from];
      const FixedPoint bottom = places_[to];
      // An edge takes over from its first row on, until a later one does.
      const auto takes = steps >= all(sampling.first_row(top.y) - first);
      const Edge edge(top, bottom, first, sampling);
      const RowVector t =
          (all(double(origin.y - top.y)) + steps * all(kGrid)) * all(edge.inverse_dy);
      const auto take = [&](RowVector& lanes, double start, double change) HWY_ATTR {
        lanes = hn::IfThenElse(takes, all(start) + t * all(change), lanes);
      };
      found.column = hn::IfThenElse(takes, columns(edge, steps), found.column);
      take(found.x, double(top.x - origin.x), edge.dx);
#pragma GCC unroll 6
      for (int channel = 0; channel < Last; ++channel) {
        take(found.values[channel], values_[from][channel],
             values_[to][channel] - values_[from][channel]);
      }
    }
    return found;
  }

 private:
  std::array<FixedPoint, 4> places_;  // in the outline's order, from the top one
  std::array<Varyings, 4> values_;
  int bottom_;
};

template <int Last>
HWY_FLATTEN bool scan_quad(const Outline& outline, const Shader& shader, std::uint32_t ink,
                           SpanBatch& batch) {
  constexpr hn::Rebind<float, Doubles> kFloats;
  Quad<Last> quad;
  if (!quad.fit(outline, shader)) return false;
  const RowVector least_width = all(quad.least_width());
  const Interval canvas{0, outline.list.width};
  for (int row = outline.rows.begin; row < outline.rows.end; row += kRows) {
    const Crossings<Last> one = quad.cross(1, row, outline.list.sampling);
    const Crossings<Last> other = quad.cross(-1, row, outline.list.sampling);
    const RowVector y = hn::Iota(kDoubles, row);
    const auto in_rows = y < all(outline.rows.end);
    const auto bound = [&](RowVector column)
                           HWY_ATTR { return clamp(hn::IfThenElseZero(in_rows, column), canvas); };
    const RowVector begin = bound(hn::Min(one.column, other.column));
    const RowVector end = bound(hn::Max(one.column, other.column));
    const RowVector width = hn::IfThenElse(begin < end, other.x - one.x, all(1e300));
    if (!hn::AllFalse(kDoubles, hn::Abs(width) < least_width)) return false;

    const int slot = batch.size + row - outline.rows.begin;
    store_spans(y, begin, end, ink, batch, slot);
    const RowVector inverse = all(1) / width;
    const RowVector share = clamp((begin * all(kGrid) - one.x) * inverse, {0, 1});
#pragma GCC unroll 6
    for (int channel = 0; channel < Last; ++channel) {
      const RowVector change = other.values[channel] - one.values[channel];
      hn::StoreU(hn::DemoteTo(kFloats, one.values[channel] + share * change), kFloats,
                 &batch.start[channel][slot]);
      hn::StoreU(hn::DemoteTo(kFloats, inverse * all(kGrid) * change), kFloats,
                 &batch.step[channel][slot]);
    }
  }
  batch.size += outline.rows.size();
  return true;
}

// A scan that computes at least `channels`.
QuadScan choose_quad_scan(Interval channels) {
  if (channels.end <= red) return scan_quad<red>;
  if (channels.end <= weight) return scan_quad<weight>;
  return channels.end <= alpha ? scan_quad<alpha> : scan_quad<kChannels>;
}

}  // namespace
}  // namespace pgon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgon {

QuadScan quad_scan_for(Interval channels) {
  return PGON_DISPATCH(choose_quad_scan)(channels);
}

}  // namespace pgon
#endif
