#pragma once

#include <cstdint>

#include "engine/core/job.h"
#include "engine/scan/ellipse.h"
#include "engine/scan/line_plot.h"
#include "engine/scan/rings.h"
#include "engine/scan/short_segments.h"

namespace pgon {

// Draws thin lines and curves pixel by pixel, where painting a pixel is just storing the ink. The
// pixels are those of their spans.
class Plotter {
 public:
  static bool takes(const Outline& outline) {
    const Item& item = outline.item;
    return is_line(item.kind) && outline.list.antialias == 1 && !item.shaded &&
           item.detail == kNoDetail;
  }

  // From `begin` until `finish`, nothing else may paint the plane.
  void begin(const InkPlane& plane, int width) { pixels_.aim_at(plane, width); }
  void plot(const Outline& outline, std::uint32_t ink, const Job& job);
  void finish();

 private:
  void plot_segment(const Outline& outline, std::uint32_t from, std::uint32_t to,
                    std::uint32_t ink);
  void plot_ellipse(const Outline& outline, std::uint32_t ink);
  void queue_segments();

  ShortSegmentPlot plot_short_segments_ = short_segment_plot();
  LinePlot plot_line_ = line_plot();
  EllipsePlot plot_ellipse_ = ellipse_plot();
  Rings rings_;
  // The waiting segments were drawn after the waiting pixels.
  PixelQueue pixels_;
  ShortSegments segments_;
};

}  // namespace pgon
