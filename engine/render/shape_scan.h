#pragma once

#include <cstdint>
#include <span>

#include "engine/core/job.h"
#include "engine/render/sink.h"
#include "engine/scene/display_list.h"

namespace pgon {

struct ShapeSpan {
  std::uint32_t shape;
  Span span;

  auto operator<=>(const ShapeSpan&) const = default;
};

// Takes shapes' maximal spans, band by band. It is to spans what a Sink is to pixels.
class SpanSink {
 public:
  virtual ~SpanSink() = default;
  virtual void begin(const BandPlan& plan, int slots) = 0;
  // Called any number of times for a band, from one thread. Each shape's spans come in order.
  virtual void take(std::span<const ShapeSpan> spans, int band, int slot) = 0;
  virtual void end_band(int /*band*/, int /*slot*/) {}
};

// The pixels that each shape covers, hidden or not.
void scan_shapes(const DisplayList& list, SpanSink& sink, Job& job);

// The pixels in which each shape is the frontmost.
void scan_visible_shapes(const DisplayList& list, SpanSink& sink, Job& job);

}  // namespace pgon
