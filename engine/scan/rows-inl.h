// What the scan kernels share: one lane for each row. Included once for each vector target.

#include "engine/scan/span_batch.h"

#if defined(PGON_SCAN_ROWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PGON_SCAN_ROWS_INL_H
#undef PGON_SCAN_ROWS_INL_H
#else
#define PGON_SCAN_ROWS_INL_H
#endif

#include "engine/core/doubles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE::rows {

namespace hn = hwy::HWY_NAMESPACE;

using doubles::all;
using doubles::Doubles;
using doubles::kDoubles;
using RowVector = doubles::Lanes;
inline constexpr int kRows = doubles::kLanes;

// Edge::column after `steps` steps.
HWY_INLINE RowVector columns(const Edge& edge, RowVector steps) {
  return (all(edge.numerator) + steps * all(edge.dx)) * all(edge.inverse_dy) + all(edge.rounder) -
         all(kRounder);
}

HWY_INLINE RowVector clamp(RowVector value, Interval range) {
  return hn::Min(hn::Max(value, all(range.begin)), all(range.end));
}

// Writes a span for each lane from `slot` on, without counting them.
HWY_INLINE void store_spans(RowVector y, RowVector begin, RowVector end, std::uint32_t ink,
                            SpanBatch& batch, int slot) {
  const hn::Rebind<std::int32_t, Doubles> ints;
  const hn::Rebind<std::uint32_t, Doubles> inks;
  hn::StoreU(hn::DemoteTo(ints, y), ints, &batch.y[slot]);
  hn::StoreU(hn::DemoteTo(ints, begin), ints, &batch.begin[slot]);
  hn::StoreU(hn::DemoteTo(ints, end), ints, &batch.end[slot]);
  hn::StoreU(hn::Set(inks, ink), inks, &batch.ink[slot]);
}

}  // namespace pgon::HWY_NAMESPACE::rows
HWY_AFTER_NAMESPACE();

#endif
