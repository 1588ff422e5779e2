#include "engine/scan/short_segments.h"

#include <algorithm>
#include <bit>

#include "engine/core/vector_target.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/scan/short_segments.cpp"
#include <hwy/foreach_target.h>

#include "engine/scan/plot-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE {
namespace {

using namespace rows;

// For each segment, with y the axis that is stepped: step i takes the pixel floor(start + i slope)
// columns from its origin, if that is within `low` and `high`.
struct Walks {
  ShortSegments::Column<double> start, slope, low, high;
  ShortSegments::Column<double> origin, step_stride, column_stride;  // as offsets into the plane
  ShortSegments::Column<std::int32_t> steps;
};

// Exact, because a quotient below 2^30 that is not whole is over 2^-22 from any that is.
HWY_INLINE RowVector floor_pixels(RowVector value) {
  return hn::Floor(value / all(kGrid));
}

// This is an Edge's M, measured from the pixel at the segment's first end. There the products are
// below 2^52, so doubles hold them. (M + 1/2) / rise is 2^-29 from any integer, far more than the
// roundings on the way. Returns a bit for each segment that has a step.
HWY_INLINE unsigned set_up(const ShortSegments& segments, int first, const PixelQueue& queue,
                           Walks& walks) {
  const auto load = [first](const auto& column)
                        HWY_ATTR { return hn::LoadU(kDoubles, &column[first]); };
  const auto store = [first](RowVector value, auto& column)
                         HWY_ATTR { hn::StoreU(value, kDoubles, &column[first]); };
  const std::array a{load(segments.a_x), load(segments.a_y)};
  const std::array b{load(segments.b_x), load(segments.b_y)};
  const auto along_y =
      hn::Xor(hn::Abs(b[1] - a[1]) > hn::Abs(b[0] - a[0]), load(segments.across) > all(0));
  const auto framed = [&](auto member) HWY_ATTR {
    return hn::IfThenElse(along_y, all(member(queue.frames[1])), all(member(queue.frames[0])));
  };
  const RowVector a_x = hn::IfThenElse(along_y, a[0], a[1]);
  const RowVector a_y = hn::IfThenElse(along_y, a[1], a[0]);
  const RowVector b_x = hn::IfThenElse(along_y, b[0], b[1]);
  const RowVector b_y = hn::IfThenElse(along_y, b[1], b[0]);
  const RowVector from_x = hn::IfThenElse(a_y < b_y, a_x, b_x);
  const RowVector from_y = hn::Min(a_y, b_y);
  const RowVector run = hn::IfThenElse(a_y < b_y, b_x, a_x) - from_x;
  const RowVector rise = hn::Max(hn::Abs(b_y - a_y), all(1));

  const RowVector column = floor_pixels(from_x);
  const RowVector top = floor_pixels(from_y - all(1)) + all(1);
  const RowVector m = floor_pixels((from_x - column * all(kGrid) + all(kGrid / 2.0)) * rise +
                                   (top * all(kGrid) - from_y) * run);
  const RowVector begin = hn::Max(top, framed([](const PlotFrame& f) { return f.box.rows.begin; }));
  const RowVector end = hn::Min(floor_pixels(hn::Max(a_y, b_y)) + all(1),
                                framed([](const PlotFrame& f) { return f.box.rows.end; }));
  const RowVector low = framed([](const PlotFrame& f) { return f.first_column; }) - column;
  const RowVector high = framed([](const PlotFrame& f) { return f.end_column; }) - column;
  const RowVector step_stride = framed([](const PlotFrame& f) { return f.row_stride; });
  const RowVector column_stride = framed([](const PlotFrame& f) { return f.column_stride; });
  const RowVector inverse = all(1) / rise;
  store((m + all(0.5) + (begin - top) * run) * inverse, walks.start);
  store(run * inverse, walks.slope);
  store(low, walks.low);
  store(high, walks.high);
  store(all(queue.origin) + begin * step_stride + column * column_stride, walks.origin);
  store(step_stride, walks.step_stride);
  store(column_stride, walks.column_stride);

  const auto near = hn::And((low - all(2)) * all(kGrid) < hn::Max(run, all(0)),
                            hn::Min(run, all(0)) < high * all(kGrid));
  const hn::Rebind<std::int32_t, Doubles> ints;
  hn::StoreU(hn::DemoteTo(ints, end - begin), ints, &walks.steps[first]);
  return doubles::bits_of(hn::And(near, begin < end));
}

HWY_INLINE void walk(const Walks& walks, int i, std::uint32_t ink, PixelQueue& queue) {
  const RowVector start = all(walks.start[i]);
  const RowVector slope = all(walks.slope[i]);
  const RowVector low = all(walks.low[i]);
  const RowVector high = all(walks.high[i]);
  const RowVector origin = all(walks.origin[i]);
  const RowVector step_stride = all(walks.step_stride[i]);
  const RowVector column_stride = all(walks.column_stride[i]);
  RowVector step = hn::Iota(kDoubles, 0);
  for (int left = walks.steps[i]; left > 0; left -= PixelQueue::kStep) {
    queue.make_room();
    const int slot = queue.size;
#pragma GCC unroll 4
    for (int lane = 0; lane < PixelQueue::kStep; lane += kRows, step = step + all(kRows)) {
      const RowVector x = hn::Floor(start + step * slope);
      store_offsets(origin + step * step_stride + x * column_stride, hn::And(low <= x, x < high),
                    ink, queue, slot + lane);
    }
    queue.size = slot + std::min(left, PixelQueue::kStep);
  }
}

void plot_short_segments(const ShortSegments& segments, PixelQueue& queue) {
  Walks walks;
  // Most pieces of a curve lie between two rows or two columns, and have none.
  std::uint64_t stepping = 0;
  for (int first = 0; first < segments.size; first += kRows) {
    stepping |= std::uint64_t{set_up(segments, first, queue, walks)} << first;
  }
  stepping &= ~std::uint64_t{0} >> (ShortSegments::kCapacity - segments.size);
  for (; stepping != 0; stepping &= stepping - 1) {
    const int i = std::countr_zero(stepping);
    walk(walks, i, segments.ink[i], queue);
  }
}

}  // namespace
}  // namespace pgon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgon {

ShortSegmentPlot short_segment_plot() {
  return PGON_DISPATCH(plot_short_segments);
}

}  // namespace pgon
#endif
