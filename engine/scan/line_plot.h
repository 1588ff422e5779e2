#pragma once

#include <cstdint>

#include "engine/scan/pixel_queue.h"

namespace pgon {

// Steps along one axis between two positions of the pen, however far apart, and queues the nearest
// pixel at each sample position.
using LinePlot = void (*)(FixedPoint a, FixedPoint b, bool along_y, std::uint32_t ink,
                          PixelQueue& queue);

LinePlot line_plot();

}  // namespace pgon
