#include "engine/scan/plotter.h"

#include "engine/scan/segment.h"

namespace pgon {

inline void Plotter::queue_segments() {
  if (segments_.size == 0) return;
  plot_short_segments_(segments_, pixels_);
  segments_.size = 0;
}

// A piece of a curve takes the nearest pixel in each row and in each column, so that it is as close
// to the curve wherever it was cut.
[[gnu::always_inline]] inline void Plotter::plot_segment(const Outline& outline, std::uint32_t from,
                                                         std::uint32_t to, std::uint32_t ink) {
  const DisplayList& list = outline.list;
  const FixedPoint a = list.pen_position(list.vertices[from]);
  const FixedPoint b = list.pen_position(list.vertices[to]);
  const bool both_ways = outline.item.curved && a.x != b.x && a.y != b.y;
  if (ShortSegments::is_short(a, b)) {
    if (segments_.size + 2 > ShortSegments::kCapacity) queue_segments();
    segments_.add(a, b, false, ink);
    if (both_ways) segments_.add(a, b, true, ink);
    return;
  }
  queue_segments();
  const bool steep = std::abs(b.y - a.y) > std::abs(b.x - a.x);
  plot_line_(a, b, steep, ink, pixels_);
  if (both_ways) plot_line_(a, b, !steep, ink, pixels_);
}

void Plotter::plot(const Outline& outline, std::uint32_t ink, const Job& job) {
  if (outline.item.kind == ItemKind::ellipse_line) return plot_ellipse(outline, ink);
  const std::span<const Corner> corners = outline.list.corners_of(outline.item);
  if (corners.size() == 2) {
    return plot_segment(outline, corners[0].vertex(), corners[1].vertex(), ink);
  }
  for_each_segment(outline, job, [&](std::uint32_t from, std::uint32_t to) {
    plot_segment(outline, from, to, ink);
  });
}

void Plotter::plot_ellipse(const Outline& outline, std::uint32_t ink) {
  queue_segments();
  const DisplayList& list = outline.list;
  const Extent box = list.box_of(outline.item);
  const FixedPoint low = list.pen_position(box.low);
  const FixedPoint high = list.pen_position(box.high);
  const Fixed diameter = high.x - low.x;
  const bool is_ring = high.y - low.y == diameter && diameter <= kGrid * 2 * Rings::kMaxRadius &&
                       diameter % (2 * kGrid) == 0 && low.x % kGrid == 0 && low.y % kGrid == 0;
  if (!is_ring || low.x < 0 || high.x >= list.width * kGrid) {
    return plot_ellipse_(outline, ink, pixels_);
  }
  if (pixels_.size > 0) pixels_.flush();
  const int radius = int(diameter / (2 * kGrid));
  rings_.plot(int(low.x / kGrid) + radius, int(low.y / kGrid) + radius, radius, ink, pixels_.plane);
}

void Plotter::finish() {
  queue_segments();
  pixels_.flush();
}

}  // namespace pgon
