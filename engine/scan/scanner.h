#pragma once

#include <cstdint>
#include <memory>

#include "engine/core/job.h"
#include "engine/scan/active_edge_table.h"
#include "engine/scan/ellipse.h"
#include "engine/scan/line.h"
#include "engine/scan/parity_sweep.h"
#include "engine/scan/plotter.h"
#include "engine/scan/quad.h"
#include "engine/scan/span_batch.h"
#include "engine/scan/triangle.h"

namespace pgon {

class Stencil;

// Turns items into spans, each by the fastest sweep that suits it. One serves one thread.
//
// A polygon's spans come sorted by y and x, and are maximal where no channel varies. A line's come
// in any order, and overlap only where painting a pixel twice changes nothing.
class Scanner {
 public:
  Scanner(const DisplayList& list, Interval channels, SpanTarget& target, const Job& job);
  ~Scanner();

  [[gnu::always_inline]] void scan(const Outline& outline, std::uint32_t ink) {
    const bool plain = outline.item.kind == ItemKind::polygon && outline.item.detail == kNoDetail;
    if (plain ? queue_stamp(outline, ink) : queue_pixels(outline, ink)) return;
    flush_stamps();
    if (plain) [[likely]] {
      scan_area(outline, ink);
    } else {
      scan_other(outline, ink);
    }
  }

  // Passes on what is still queued.
  void flush() {
    flush_stamps();
    queue_.flush();
  }

 private:
  friend class Stencil;

  // Stamps or spans are waiting, never both, which keeps the drawing order.
  [[gnu::always_inline]] bool queue_stamp(const Outline& outline, std::uint32_t ink) {
    if (set_up_stamps_ == nullptr || !is_triangle(outline.list, outline.item) ||
        !fits_stamp(outline.list, outline.item.bounds)) {
      return false;
    }
    queue_.flush();
    stamps_.add(outline, ink);
    if (stamps_.size == StampBatch::kCapacity) flush_stamps();
    return true;
  }
  // Single pixels may be waiting before stamps, but never with spans.
  [[gnu::always_inline]] bool queue_pixels(const Outline& outline, std::uint32_t ink) {
    if (!Plotter::takes(outline)) return false;
    if (stamps_.size > 0) flush_stamps();
    if (!plotting_ && !begin_plotting()) return false;
    plotter_->plot(outline, ink, job_);
    return true;
  }
  bool begin_plotting();
  void flush_stamps() {
    if (plotting_) plotter_->finish();
    plotting_ = false;
    if (stamps_.size > 0) paint_stamps();
  }
  void paint_stamps();

  void scan_area(const Outline& outline, std::uint32_t ink) {
    if (is_triangle(outline.list, outline.item) &&
        scan_triangle_(outline, shader_, ink, queue_.with_room_for(outline.rows.size()))) {
      return;
    }
    scan_polygon(outline, ink);
  }

  void scan_other(const Outline& outline, std::uint32_t ink);
  // Ignores what a Stencil masks.
  void scan_whole(const Outline& outline, std::uint32_t ink);
  void scan_polygon(const Outline& outline, std::uint32_t ink);
  void scan_constant(const Outline& outline, std::uint32_t ink);
  void scan_varying(const Outline& outline, std::uint32_t ink);
  void push_between(std::size_t right_crossing, Span span, const Outline& outline,
                    std::uint32_t ink);

  struct EdgeRamp {
    Varyings top, change;
  };

  const DisplayList& list_;
  const Job& job_;
  SpanTarget& target_;
  Shader shader_;
  TriangleScan scan_triangle_;
  StampSetUp set_up_stamps_;  // null if the target takes none
  QuadScan scan_quad_ = quad_scan_for(shader_.channels());
  ParitySweep parity_;
  ActiveEdgeTable table_;
  Buffer<EdgeRamp> ramps_;  // one for each of the table's entries
  LineScanner lines_;
  EllipseScan scan_ellipse_ = ellipse_scan();
  // Each is made at first need.
  std::unique_ptr<Stencil> stencil_;
  std::unique_ptr<Plotter> plotter_;
  bool plotting_ = false;
  SpanQueue queue_;
  StampBatch stamps_;
};

}  // namespace pgon
