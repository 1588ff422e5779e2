#pragma once

#include <cstdint>

#include "engine/core/job.h"
#include "engine/scan/outline.h"
#include "engine/scan/segment.h"
#include "engine/scan/span_batch.h"

namespace pgon {

// Scans lines. Along its longer axis a segment takes, at each sample position between its ends,
// the nearest sample. Those fill a strip around it, whose sides are stepped as any edge is.
class LineScanner {
 public:
  struct Pen {
    std::uint32_t ink;
    Varyings constant;  // for a line along which nothing varies
  };

  LineScanner();

  // Segment after segment. Where they meet or cross, their spans overlap.
  void scan(const Outline& outline, const Shader& shader, const Pen& pen, SpanQueue& queue,
            const Job& job) const;

 private:
  // Appends a span for each row of the box. The batch must have room.
  void (*scan_strip_)(const Strip& strip, std::uint32_t ink, SpanBatch& batch);
};

}  // namespace pgon
