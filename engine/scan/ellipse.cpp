#include "engine/scan/ellipse.h"

#include <cmath>
#include <numbers>

#include "engine/core/vector_target.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/scan/ellipse.cpp"
#include <hwy/foreach_target.h>

#include "engine/scan/plot-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE {
namespace {

using namespace rows;

// All lengths here are in samples, below 2^22, and but for half-widths multiples of 1/256, so sums
// of them are exact. A half-width is computed to within 2^-31, and is then made either exactly such
// a multiple or at least kClear from any, on its true side. So adding kNudge decides a tie and
// changes nothing else.
constexpr double kClear = 0x1p-28;
constexpr double kNudge = 0x1p-30;

struct Ellipse {
  double x, y;  // the centre, from the first sample
  double rx, ry;

  // `low` and `high` are the corners of its box.
  Ellipse(FixedPoint low, FixedPoint high)
      : x(in_samples(low.x + high.x) / 2),
        y(in_samples(low.y + high.y) / 2),
        rx(in_samples(high.x - low.x) / 2),
        ry(in_samples(high.y - low.y) / 2) {}

  static double in_samples(Fixed length) {
    const Fixed steps = length / kEllipseGrid;  // exactly
    return double(steps) / 256;
  }

  // Tells in integers on which side of the multiple `near` the half-width at `dy` lies.
  double settle(double near, double dy) const {
    const auto product = [](double a, double b) {
      const Int128 value = std::int64_t(a * 256) * std::int64_t(b * 256);
      return value * value;
    };
    const Int128 room = product(rx, ry) - product(rx, dy) - product(near, ry);
    return room == 0 ? near : room > 0 ? near + kClear : near - kClear;
  }

  Ellipse transposed() const {
    Ellipse other = *this;
    std::swap(other.x, other.y);
    std::swap(other.rx, other.ry);
    return other;
  }

  // For `count` heights from `first` on, one apart, and some more; -1 beyond the poles.
  void half_widths(double first, int count, double* widths) const {
    const RowVector aspect = all(rx / ry);
    RowVector dy = hn::Iota(kDoubles, 0) + all(first - y);
    for (int i = 0; i < count; i += kRows, dy = dy + all(kRows)) {
      const RowVector square = (all(ry) - dy) * (all(ry) + dy);
      const auto within = square >= all(0);
      const RowVector width = aspect * hn::Sqrt(hn::Max(square, all(0)));
      hn::StoreU(hn::IfThenElse(within, width, all(-1)), kDoubles, widths + i);
      const RowVector near = width + all(kRounder / 256) - all(kRounder / 256);
      if (hn::AllFalse(kDoubles, hn::And(within, hn::Abs(width - near) < all(kClear)))) continue;
      for (int lane = i; lane < i + kRows; ++lane) {
        const double multiple = widths[lane] + kRounder / 256 - kRounder / 256;
        if (widths[lane] < 0 || std::abs(widths[lane] - multiple) >= kClear) continue;
        widths[lane] = settle(multiple, first - y + lane);
      }
    }
  }
};

using Widths = std::array<double, kMaxSweepRows + kMaxAntialias + 2 * kRows>;

void scan_area(const Ellipse& ellipse, const Outline& outline, std::uint32_t ink,
               SpanBatch& batch) {
  const Interval rows = outline.rows;
  const Interval canvas{0, outline.list.width};
  Widths widths;
  ellipse.half_widths(rows.begin, rows.size(), widths.data());
  const RowVector middle = all(ellipse.x + outline.list.sampling.x_tie * kNudge);
  RowVector y = hn::Iota(kDoubles, 0) + all(rows.begin);
  for (int row = 0; row < rows.size(); row += kRows, y = y + all(kRows)) {
    // The item's rows hold a pole only if the ties give it the sample there.
    const RowVector width = hn::Max(hn::LoadU(kDoubles, &widths[row]), all(2 * kNudge));
    store_spans(y, clamp(hn::Ceil(middle - width), canvas), clamp(hn::Ceil(middle + width), canvas),
                ink, batch, batch.size + row);
  }
  batch.size += rows.size();
}

// A sample is taken when the curve meets one of two arms through it, each as long as the pen is
// wide, that exclude their high ends. Each half of a row is an interval of distances from the axis.
void scan_curve(const Ellipse& ellipse, const Outline& outline, std::uint32_t ink,
                SpanBatch& batch) {
  const Interval rows = outline.rows;
  const Interval canvas{0, outline.list.width};
  const int pen = outline.list.antialias;
  Widths at_rows;
  Widths at_arm_ends;
  ellipse.half_widths(rows.begin, rows.size(), at_rows.data());
  ellipse.half_widths(rows.begin - pen / 2.0, rows.size() + pen + kRows - 1, at_arm_ends.data());
  const RowVector arm = all(pen / 2.0);
  const RowVector nudge = all(kNudge);
  const RowVector middle = all(ellipse.x);
  RowVector y = hn::Iota(kDoubles, 0) + all(rows.begin);
  for (int row = 0; row < rows.size(); row += kRows, y = y + all(kRows)) {
    const RowVector above = hn::LoadU(kDoubles, &at_arm_ends[row]);
    const RowVector below = hn::LoadU(kDoubles, &at_arm_ends[row + pen]);
    const auto spans_axis = hn::And(y - arm <= all(ellipse.y), all(ellipse.y) < y + arm);
    const RowVector inner = hn::Min(above, below + nudge);
    const RowVector outer =
        hn::IfThenElse(spans_axis, all(ellipse.rx), hn::Max(above, below - nudge));
    const RowVector width = hn::LoadU(kDoubles, &at_rows[row]);
    const RowVector near = width - arm;
    const RowVector far = hn::IfThenElse(width >= all(0), width + arm, all(-1));

    const auto first = [&](RowVector x) HWY_ATTR { return clamp(hn::Ceil(x), canvas); };
    const auto past = [&](RowVector x) HWY_ATTR { return clamp(hn::Floor(x) + all(1), canvas); };
    const RowVector left = first(middle - hn::Max(outer, far - nudge));
    const RowVector left_end = hn::Max(left, past(middle - hn::Max(hn::Min(inner, near), all(0))));
    const RowVector right = hn::Max(left_end, first(middle + hn::Min(inner, near + nudge)));
    const RowVector right_end = hn::Max(right, past(middle + hn::Max(outer, far)));
    const int count = std::min(kRows, rows.size() - row);
    store_spans(y, left, left_end, ink, batch, batch.size);
    store_spans(y, right, right_end, ink, batch, batch.size + count);
    batch.size += 2 * count;
  }
}

// Queues the two pixels nearest to where the curve crosses each of the rows, or only those on the
// side that may show.
HWY_INLINE void plot_crossings(const Ellipse& ellipse, Interval rows, bool low_side, bool high_side,
                               const PlotFrame& frame, std::uint32_t ink, PixelQueue& queue) {
  const RowVector aspect = all(ellipse.rx == ellipse.ry ? 1 : ellipse.rx / ellipse.ry);
  const RowVector middle = all(ellipse.x + 0.5);
  const RowVector past_middle = middle + all(kClear);
  const RowVector last = all(rows.end - 1);
  RowVector y = hn::Iota(kDoubles, 0) + all(rows.begin);
  for (int row = rows.begin; row < rows.end; row += kRows, y = y + all(kRows)) {
    const RowVector dy = hn::Min(y, last) - all(ellipse.y);
    const RowVector width = aspect * hn::Sqrt((all(ellipse.ry) - dy) * (all(ellipse.ry) + dy));
    RowVector low = hn::Floor(past_middle - width);
    RowVector high = hn::Floor(past_middle + width);
    const RowVector gap = hn::Min(past_middle - width - low, past_middle + width - high);
    if (!hn::AllFalse(kDoubles, gap < all(2 * kClear))) [[unlikely]] {
      std::array<double, kRows> exact;
      ellipse.half_widths(row, kRows, exact.data());
      low = hn::Floor(middle - hn::LoadU(kDoubles, exact.data()));
      high = hn::Floor(middle + hn::LoadU(kDoubles, exact.data()));
    }
    queue.make_room();
    const int count = std::min(kRows, rows.end - row);
    const int slot = queue.size + count * int{low_side};
    store_pixels(frame, low, y, ink, queue, queue.size);
    store_pixels(frame, high, y, ink, queue, slot);
    queue.size = slot + count * int{high_side};
  }
}

// How far past the 45° points crossings are plotted; see plot_ellipse.
constexpr double kOverlap = 0.51;

// The whole numbers from `low` to `high` that are in `range`.
HWY_INLINE Interval between(double low, double high, Interval range) {
  return intersect({int(std::ceil(low)), int(std::floor(high)) + 1}, range);
}

// Where the curve is shallow, the pixel at a row's crossing is also the one at a column's, and the
// other way round where it is steep. So each is needed only to half a pixel past the 45° points.
void plot_ellipse(const Outline& outline, std::uint32_t ink, PixelQueue& queue) {
  constexpr double kFewColumns = 32;
  const DisplayList& list = outline.list;
  const Extent box = list.box_of(outline.item);
  const Ellipse ellipse(list.pen_position(box.low), list.pen_position(box.high));
  const auto [x, y, rx, ry] = ellipse;
  const Interval canvas{0, list.width};
  const Interval rows = outline.rows;
  // The 45° points are this far from the centre.
  double turn_x = rx * (std::numbers::sqrt2 / 2);
  double turn_y = turn_x;
  if (rx != ry) {
    turn_x = rx * rx / std::sqrt(rx * rx + ry * ry);
    turn_y = ry * ry / std::sqrt(rx * rx + ry * ry);
  }
  const double steep = std::min(turn_y + kOverlap, ry);
  plot_crossings(ellipse, between(y - steep, y + steep, rows), true, true, queue.frames[1], ink,
                 queue);

  // Only the columns between these distances from the axis have crossings near the rows.
  double outer = std::min(turn_x + kOverlap, rx);
  double inner = 0;
  if (outer > kFewColumns) {
    const auto half_width = [&ellipse](double dy) {
      return ellipse.rx * std::sqrt(std::max(1 - dy * dy / (ellipse.ry * ellipse.ry), 0.0));
    };
    inner = half_width(std::max(y - rows.begin + 1, rows.end - y)) - 1;
    outer = std::min(outer, half_width(std::max({rows.begin - 1 - y, y - rows.end, 0.0})) + 1);
  }
  // Well between the 45° points, the rows' crossings have given every pixel.
  const bool upper = rows.begin <= y - turn_y + 3;
  const bool lower = rows.end >= y + turn_y - 3;
  if (!upper && !lower) return;
  const std::array columns{between(x - outer, inner > 0 ? x - inner : x + outer, canvas),
                           between(x + inner, x + outer, canvas)};
  for (const Interval some : std::span(columns).first(inner > 0 ? 2 : 1)) {
    plot_crossings(ellipse.transposed(), some, upper, lower, queue.frames[0], ink, queue);
  }
}

void scan_ellipse(const Outline& outline, std::uint32_t ink, SpanBatch& batch) {
  const DisplayList& list = outline.list;
  const auto [low, high] = list.box_of(outline.item);
  if (outline.item.kind == ItemKind::ellipse_line) {
    return scan_curve({list.pen_position(low), list.pen_position(high)}, outline, ink, batch);
  }
  const Fixed offset = list.sampling.offset;
  scan_area({{low.x - offset, low.y - offset}, {high.x - offset, high.y - offset}}, outline, ink,
            batch);
}

}  // namespace
}  // namespace pgon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgon {

EllipseScan ellipse_scan() {
  return PGON_DISPATCH(scan_ellipse);
}

EllipsePlot ellipse_plot() {
  return PGON_DISPATCH(plot_ellipse);
}

}  // namespace pgon
#endif
