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

// Writes a pixel for each lane from `slot` on, without counting them.
HWY_INLINE void store_offsets(RowVector offset, hn::Mask<Doubles> shows, std::uint32_t ink,
                              PixelQueue& queue, int slot) {
  const hn::Rebind<std::int32_t, Doubles> ints;
  const hn::Rebind<std::uint32_t, Doubles> inks;
  hn::StoreU(hn::DemoteTo(ints, hn::IfThenElse(shows, offset, all(queue.spare))), ints,
             &queue.offsets[slot]);
  hn::StoreU(hn::Set(inks, ink), inks, &queue.inks[slot]);
}

// The same, for pixels whose y is within the frame's rows.
HWY_INLINE void store_pixels(const PlotFrame& frame, RowVector x, RowVector y, std::uint32_t ink,
                             PixelQueue& queue, int slot) {
  store_offsets(y * all(frame.row_stride) + all(queue.origin) + x * all(frame.column_stride),
                hn::And(all(frame.first_column) <= x, x < all(frame.end_column)), ink, queue, slot);
}

}  // namespace pgon::HWY_NAMESPACE::rows
HWY_AFTER_NAMESPACE();

#endif
