#include "engine/scan/line.h"

#include <algorithm>

#include "engine/core/vector_target.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/scan/line.cpp"
#include <hwy/foreach_target.h>

#include "engine/scan/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE {
namespace {

void scan_strip(const Strip& shared, std::uint32_t ink, SpanBatch& batch) {
  using namespace rows;
  const auto [left, right, box] = shared;
  const int first = batch.size;
  batch.size += box.rows.size();
  RowVector steps = hn::Iota(kDoubles, 0);
  for (int row = 0; row < box.rows.size(); row += kRows, steps = steps + all(kRows)) {
    store_spans(steps + all(box.rows.begin), clamp(columns(left, steps), box.columns),
                clamp(columns(right, steps), box.columns), ink, batch, first + row);
  }
}

}  // namespace
}  // namespace pgon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgon {
namespace {

// The sample positions from `low` to `high`, both included.
Interval positions(Fixed low, Fixed high) {
  return {int(floor_pixel(low - 1)) + 1, int(floor_pixel(high)) + 1};
}

// The path of the pen's middle, measured from the first sample, with top.y <= bottom.y.
struct Segment {
  FixedPoint top, bottom;
  int pen;  // its width in samples
  bool steep = bottom.y - top.y > std::abs(bottom.x - top.x);

  Fixed radius() const { return pen * kGrid / 2; }
  // How far a wide pen reaches past each end.
  Fixed overhang() const { return radius() - kGrid / 2; }

  Interval rows() const {
    if (steep) return positions(top.y - overhang(), bottom.y + overhang());
    const Fixed reach = radius() + (top.y < bottom.y ? overhang() : 0);
    return positions(top.y - reach + 1, bottom.y + reach);
  }

  // Where the line has the x = u(y), a steep one takes the columns in (u - radius, u + radius].
  // A shallow one takes, in the row y, those between u(y - radius) and u(y + radius); the first
  // is included and the second is not. The box's columns start as the canvas's.
  Strip strip(Box box) const {
    if (steep) {
      const Edge left({top.x - radius(), top.y}, {bottom.x - radius(), bottom.y}, box.rows.begin,
                      Sampling(Sample::corner, Ties::xmax_ymin));
      Edge right = left;
      right.rounder += pen;
      return {left, right, box};
    }
    const Interval along =
        positions(std::min(top.x, bottom.x) - overhang(), std::max(top.x, bottom.x) + overhang());
    box.columns = intersect(box.columns, along);
    if (top.y == bottom.y) return {upright(along.begin), upright(along.end), box};
    const bool rightward = top.x < bottom.x;
    const Edge upper({top.x, top.y + radius()}, {bottom.x, bottom.y + radius()}, box.rows.begin,
                     Sampling(Sample::corner, rightward ? Ties::xmin_ymin : Ties::xmax_ymin));
    Edge lower = upper;
    lower.numerator += pen * lower.dx;
    return rightward ? Strip{upper, lower, box} : Strip{lower, upper, box};
  }

  static Edge upright(int column) { return {{column * kGrid, 0}, {column * kGrid, kGrid}, 0, {}}; }

  // How far a sample is along the longer axis, from 0 at the top to 1 at the bottom.
  double progress(int x, int y) const {
    const Fixed length = steep ? bottom.y - top.y : bottom.x - top.x;
    const Fixed gone = steep ? y * kGrid - top.y : x * kGrid - top.x;
    return length == 0 ? 0 : std::clamp(double(gone) / double(length), 0.0, 1.0);
  }
};

// Takes the spans from `first` on back out of the queue, and pushes them with their varyings.
void interpolate(const Segment& segment, const Varyings& top, const Varyings& bottom, int first,
                 SpanQueue& queue) {
  SpanBatch& batch = queue.with_room_for(0);
  const std::uint32_t ink = batch.ink[first];
  std::array<Span, kMaxSweepRows> spans;
  const int count = batch.size - first;
  for (int i = 0; i < count; ++i) {
    spans[i] = {batch.y[first + i], batch.begin[first + i], batch.end[first + i]};
  }
  batch.size = first;
  for (const Span span : std::span(spans).first(count)) {
    if (span.begin == span.end) continue;
    const double from = segment.progress(span.begin, span.y);
    const double rate =
        (segment.progress(span.end - 1, span.y) - from) / std::max(span.end - span.begin - 1, 1);
    Varyings start;
    Varyings step;
    for (int channel = 0; channel < kChannels; ++channel) {
      start[channel] = top[channel] + from * (bottom[channel] - top[channel]);
      step[channel] = rate * (bottom[channel] - top[channel]);
    }
    queue.push_ramp(span, ink, start, step);
  }
}

// Steps along one axis of a segment, and stores the nearest pixel at each sample position.
struct Plotter {
  // Fewer columns than this are quicker to step through than to clip to the rows.
  static constexpr int kFewColumns = 48;
  // Runs this long are quicker to fill whole.
  static constexpr int kLongRun = 16;

  InkPlane plane;
  Box window;
  std::uint32_t ink;

  // Axes are chosen by index, because a branch on the direction would be mispredicted.
  [[gnu::always_inline]] void plot(FixedPoint a, FixedPoint b, bool along_y) const {
    const std::array<std::array<Fixed, 2>, 2> ends{{{a.x, a.y}, {b.x, b.y}}};
    const std::array<Interval, 2> ranges{window.columns, window.rows};
    const std::array<std::ptrdiff_t, 2> strides{1, plane.stride};
    const int along = int{along_y};
    const int across = 1 - along;
    const int first = int{ends[1][along] < ends[0][along]};
    // In these, y is the axis that is stepped.
    const FixedPoint from{ends[first][across], ends[first][along]};
    const FixedPoint to{ends[1 - first][across], ends[1 - first][along]};
    Interval steps = intersect(positions(from.y, to.y), ranges[along]);
    if (steps.size() > kFewColumns && !along_y) {
      if (to.y - from.y > kLongRun * std::abs(to.x - from.x)) return fill_runs(a, b);
      steps = intersect(steps, columns_near_rows(from, to));
    }
    if (steps.empty()) return;
    Edge edge = nearest_edge(from, to, steps.begin);
    edge.rounder -= ranges[across].begin;
    const auto size = unsigned(ranges[across].size());
    const std::ptrdiff_t step = strides[along];
    const std::ptrdiff_t aside = strides[across];
    std::ptrdiff_t offset = steps.begin * step + ranges[across].begin * aside -
                            std::ptrdiff_t{plane.top} * plane.stride;
    std::uint32_t* const pixels = plane.pixels;
    const std::uint32_t value = ink;
    for (int left = steps.size(); left > 0; --left, offset += step, edge.step()) {
      const auto at = unsigned(edge.column());
      if (at < size) pixels[offset + at * aside] = value;
    }
  }

  // Its columns are those nearest to the line.
  static Edge nearest_edge(FixedPoint from, FixedPoint to, int row) {
    if (from.x == to.x) return Segment::upright(int(floor_pixel(from.x + kGrid / 2)));
    return {{from.x - kGrid / 2, from.y},
            {to.x - kGrid / 2, to.y},
            row,
            Sampling(Sample::corner, Ties::xmax_ymin)};
  }

  // With a column to spare on each side. The ends have x and y exchanged. An Edge stays exact
  // over all these columns, because it moves by little more than the window's rows.
  Interval columns_near_rows(FixedPoint from, FixedPoint to) const {
    const double slope = double(to.y - from.y) / double(to.x - from.x);
    const auto column_at = [&](int row) {
      const double x = double(from.y) + slope * double(row * kGrid - kGrid / 2 - from.x);
      return int(std::clamp(x / kGrid, -2.0, window.columns.end + 2.0));
    };
    const int top = column_at(window.rows.begin);
    const int bottom = column_at(window.rows.end);
    return {std::min(top, bottom) - 1, std::max(top, bottom) + 2};
  }

  // Beyond the ends of a line that is all but level, a column may not fit an int.
  static int column_within(const Edge& edge, Interval columns) {
    const double column = edge.numerator * edge.inverse_dy + edge.rounder - Edge::kRounder;
    return int(std::min<double>(std::max<double>(column, columns.begin), columns.end));
  }

  void fill_runs(FixedPoint a, FixedPoint b) const {
    const Segment segment{a.y < b.y ? a : b, a.y < b.y ? b : a, 1};
    const Interval rows = intersect(segment.rows(), window.rows);
    if (rows.empty()) return;
    auto [left, right, box] = segment.strip({window.columns, rows});
    for (int y = rows.begin; y < rows.end; ++y, left.step(), right.step()) {
      std::uint32_t* const row = plane.pixels + std::ptrdiff_t{y - plane.top} * plane.stride;
      const Interval run{column_within(left, box.columns), column_within(right, box.columns)};
      if (!run.empty()) std::fill(row + run.begin, row + run.end, ink);
    }
  }
};

template <class Visit>
void for_each_segment(const Outline& outline, const Job& job, const Visit& visit) {
  const Corner* const corners = &outline.list.corners[outline.item.first_corner];
  std::uint64_t segments = 0;
  outline.for_each_stretch([&](std::uint32_t first, std::uint32_t last) {
    for (std::uint32_t i = first; i < last; ++i) {
      job.check_at(segments++);
      if (!corners[i].ends_contour()) visit(corners[i].vertex(), corners[i + 1].vertex());
    }
  });
}

}  // namespace

LineScanner::LineScanner() : scan_strip_(PGON_DISPATCH(scan_strip)) {}

void LineScanner::scan(const Outline& outline, const Shader& shader, const Pen& pen,
                       SpanQueue& queue, const Job& job) const {
  const DisplayList& list = outline.list;
  const Item& item = outline.item;
  const bool varies = shader.varies(item);
  const auto scan_segment = [&](const Segment& segment, std::uint32_t top, std::uint32_t bottom) {
    const Interval rows = intersect(segment.rows(), outline.rows);
    if (rows.empty()) return;
    const Strip strip = segment.strip({{0, list.width}, rows});
    if (strip.box.columns.empty()) return;
    SpanBatch& batch = queue.with_room_for(rows.size());
    const int first = batch.size;
    scan_strip_(strip, pen.ink, batch);
    if (!varies) return queue.set_constant(first, pen.constant);
    const double scale = item.perspective && shader.has_color()
                             ? 1 / std::max(list.inverse_w[top], list.inverse_w[bottom])
                             : 0;
    interpolate(segment, shader.at(item, top, scale), shader.at(item, bottom, scale), first, queue);
  };
  const auto scan_edge = [&](std::uint32_t top, std::uint32_t bottom) {
    if (list.vertices[top].y > list.vertices[bottom].y) std::swap(top, bottom);
    Segment segment{list.pen_position(list.vertices[top]), list.pen_position(list.vertices[bottom]),
                    list.antialias};
    scan_segment(segment, top, bottom);
    // Where a curve turns from shallow to steep, its shorter axis closes the gap. A wider pen
    // overhangs it.
    if (!item.curved || segment.pen > 1 || segment.top.y == segment.bottom.y) return;
    segment.steep = !segment.steep;
    scan_segment(segment, top, bottom);
  };
  for_each_segment(outline, job, scan_edge);
}

void plot_line(const Outline& outline, std::uint32_t ink, const InkPlane& plane, const Job& job) {
  const DisplayList& list = outline.list;
  const Plotter plotter{plane, {{0, list.width}, outline.rows}, ink};
  for_each_segment(outline, job, [&](std::uint32_t from, std::uint32_t to) {
    const FixedPoint a = list.pen_position(list.vertices[from]);
    const FixedPoint b = list.pen_position(list.vertices[to]);
    const bool steep = std::abs(b.y - a.y) > std::abs(b.x - a.x);
    plotter.plot(a, b, steep);
    if (outline.item.curved && a.x != b.x && a.y != b.y) plotter.plot(a, b, !steep);
  });
}

}  // namespace pgon
#endif
