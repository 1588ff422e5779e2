#include "engine/scan/line_plot.h"

#include <algorithm>

#include "engine/core/vector_target.h"
#include "engine/scan/segment.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/scan/line_plot.cpp"
#include <hwy/foreach_target.h>

#include "engine/scan/plot-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE {
namespace {

using namespace rows;

struct Stepper {
  // Fewer columns than this are quicker to step through than to clip to the rows.
  static constexpr int kFewColumns = 48;
  // Runs this long are quicker to fill whole.
  static constexpr int kLongRun = 16;

  PixelQueue& queue;
  std::uint32_t ink;

  HWY_INLINE void plot(FixedPoint a, FixedPoint b, bool along_y) const {
    // From here on, y is the axis that is stepped.
    FixedPoint from = along_y ? a : FixedPoint{a.y, a.x};
    FixedPoint to = along_y ? b : FixedPoint{b.y, b.x};
    if (to.y < from.y) std::swap(from, to);
    const PlotFrame& frame = queue.frames[int{along_y}];
    Interval steps = intersect(positions(from.y, to.y), frame.box.rows);
    if (!along_y && steps.size() > kFewColumns) {
      if (to.y - from.y > kLongRun * std::abs(to.x - from.x)) return fill_runs(a, b);
      steps = intersect(steps, columns_near_rows(from, to));
    }
    if (steps.empty()) return;
    const Edge edge = nearest_edge(from, to, steps.begin);
    RowVector step = hn::Iota(kDoubles, 0);
    for (int left = steps.size(); left > 0; left -= PixelQueue::kStep) {
      queue.make_room();
      const int slot = queue.size;
#pragma GCC unroll 2
      for (int i = 0; i < PixelQueue::kStep; i += kRows, step = step + all(kRows)) {
        store_pixels(frame, columns(edge, step), step + all(steps.begin), ink, queue, slot + i);
      }
      queue.size = slot + std::min(left, PixelQueue::kStep);
    }
  }

  // Its columns are those nearest to the line.
  static HWY_INLINE Edge nearest_edge(FixedPoint from, FixedPoint to, int row) {
    if (from.x == to.x) return Segment::upright(int(floor_pixel(from.x + kGrid / 2)));
    return {{from.x - kGrid / 2, from.y},
            {to.x - kGrid / 2, to.y},
            row,
            Sampling(Sample::corner, Ties::xmax_ymin)};
  }

  // With a column to spare on each side. The ends have x and y exchanged. An Edge stays exact
  // over all these columns, because it moves by little more than the band's rows.
  HWY_NOINLINE Interval columns_near_rows(FixedPoint from, FixedPoint to) const {
    const Box window = queue.frames[1].box;
    const double slope = double(to.y - from.y) / double(to.x - from.x);
    const auto column_at = [&](int row) {
      const double x = double(from.y) + slope * ((row - 0.5) * kGrid - double(from.x));
      return int(std::clamp(x / kGrid, -2.0, window.columns.end + 2.0));
    };
    const int top = column_at(window.rows.begin);
    const int bottom = column_at(window.rows.end);
    return {std::min(top, bottom) - 1, std::max(top, bottom) + 2};
  }

  // Beyond the ends of a line that is all but level, a column may not fit an int.
  static int column_within(const Edge& edge, Interval columns) {
    const double column = edge.numerator * edge.inverse_dy + edge.rounder - kRounder;
    return int(std::min<double>(std::max<double>(column, columns.begin), columns.end));
  }

  HWY_NOINLINE void fill_runs(FixedPoint a, FixedPoint b) const {
    const Box window = queue.frames[1].box;
    const Segment segment{a.y < b.y ? a : b, a.y < b.y ? b : a, 1};
    const Interval rows = intersect(segment.rows(), window.rows);
    if (rows.empty()) return;
    queue.flush();
    const InkPlane& plane = queue.plane;
    auto [left, right, box] = segment.strip({window.columns, rows});
    for (int y = rows.begin; y < rows.end; ++y, left.step(), right.step()) {
      std::uint32_t* const row = plane.pixels + std::ptrdiff_t{y - plane.rows.begin} * plane.stride;
      const Interval run{column_within(left, box.columns), column_within(right, box.columns)};
      if (!run.empty()) std::fill(row + run.begin, row + run.end, ink);
    }
  }
};

void plot_line(FixedPoint a, FixedPoint b, bool along_y, std::uint32_t ink, PixelQueue& queue) {
  Stepper{queue, ink}.plot(a, b, along_y);
}

}  // namespace
}  // namespace pgon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgon {

LinePlot line_plot() {
  return PGON_DISPATCH(plot_line);
}

}  // namespace pgon
#endif
