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
  const Corner* const corners = &list.corners[item.first_corner];
  std::uint64_t segments = 0;
  outline.for_each_stretch([&](std::uint32_t first, std::uint32_t last) {
    for (std::uint32_t i = first; i < last; ++i) {
      job.check_at(segments++);
      if (!corners[i].ends_contour()) scan_edge(corners[i].vertex(), corners[i + 1].vertex());
    }
  });
}

}  // namespace pgon
#endif
