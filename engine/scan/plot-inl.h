// What the kernels that plot single pixels share. Included once for each vector target.

#include "engine/scan/pixel_queue.h"

#if defined(PGON_SCAN_PLOT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PGON_SCAN_PLOT_INL_H
#undef PGON_SCAN_PLOT_INL_H
#else
#define PGON_SCAN_PLOT_INL_H
#endif

#include "engine/scan/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE::rows {

// A band as a kernel sees it that steps along rows or, with x and y exchanged, along columns.
struct PlotFrame {
  double first_column, end_column;  // pixels in other columns go to the spare one
  double row_stride, column_stride;
  double origin, spare;

  HWY_INLINE PlotFrame(const InkPlane& plane, Interval columns, bool transposed)
      : first_column(columns.begin),
        end_column(columns.end),
        row_stride(1 + int{!transposed} * (plane.stride - 1)),
        column_stride(1 + plane.stride - row_stride),
        origin(-double(plane.top) * plane.stride),
        spare(plane.spare) {}

  // Writes a pixel for each lane from `slot` on, without counting them.
  HWY_INLINE void store(RowVector x, RowVector y, std::uint32_t ink, PixelQueue& queue,
                        int slot) const {
    const hn::Rebind<std::int32_t, Doubles> ints;
    const hn::Rebind<std::uint32_t, Doubles> inks;
    const RowVector offset = y * all(row_stride) + all(origin) + x * all(column_stride);
    const auto shows = hn::And(all(first_column) <= x, x < all(end_column));
    hn::StoreU(hn::DemoteTo(ints, hn::IfThenElse(shows, offset, all(spare))), ints,
               &queue.offsets[slot]);
    hn::StoreU(hn::Set(inks, ink), inks, &queue.inks[slot]);
  }
};

}  // namespace pgon::HWY_NAMESPACE::rows
HWY_AFTER_NAMESPACE();

#endif
