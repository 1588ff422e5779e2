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
  for_each_segment(outline, job, scan_edge);
}

}  // namespace pgon
#endif
