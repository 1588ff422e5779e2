#pragma once

#include <cstdint>

#include "engine/scan/outline.h"
#include "engine/scan/pixel_queue.h"
#include "engine/scan/span_batch.h"

namespace pgon {

// Appends the spans of an ellipse, one for each row, or of its curve, two for each row. The batch
// must have room.
//
// Wherever the curve crosses a row or a column of samples, it takes the sample nearest to the
// crossing. That is the rule for lines, and on whole numbers it gives the midpoint circle.
using EllipseScan = void (*)(const Outline& outline, std::uint32_t ink, SpanBatch& batch);

EllipseScan ellipse_scan();

// Queues the pixels of those spans, for a curve without antialiasing.
using EllipsePlot = void (*)(const Outline& outline, std::uint32_t ink, PixelQueue& queue);

EllipsePlot ellipse_plot();

}  // namespace pgon
