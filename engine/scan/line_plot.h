#pragma once

#include <cstdint>

#include "engine/core/job.h"
#include "engine/scan/outline.h"
#include "engine/scan/pixel_queue.h"

namespace pgon {

// Queues the pixels that a LineScanner gives, for a line without antialiasing.
using LinePlot = void (*)(const Outline& outline, std::uint32_t ink, PixelQueue& queue,
                          const Job& job);

LinePlot line_plot();

}  // namespace pgon
