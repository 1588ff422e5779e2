#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/core/buffer.h"
#include "engine/core/job.h"
#include "engine/scan/outline.h"

namespace pgon {

// The textbook sweep: edges wait in a table by their first row, enter the active list there, are
// stepped and kept sorted from row to row, and leave after their last.
class ActiveEdgeTable {
 public:
  enum class Order {
    // Enough for coverage. Edges beside the canvas are counted, not listed.
    by_column,
    // Every edge, by exact x and then as just inside the row: interpolation needs the nearest.
    exact,
  };

  struct Entry : OutlineEdge {
    Edge edge;
    std::uint32_t next;  // in its row's bucket
  };

  struct Crossing {
    int column;           // the first whose sample is past the edge; may be outside the canvas
    std::uint32_t entry;  // into entries()
  };

  // `outline` must stay alive during the sweep.
  void start(const Outline& outline, Order order, const Job& job);
  // Moves to the first row or the next one; false after the last.
  bool advance();

  int row() const { return row_; }
  std::span<const Entry> entries() const { return entries_; }
  std::span<const Crossing> active() const { return active_; }

  // Calls `visit(i, span)` for each stretch of the row that is inside the shape and has pixels on
  // the canvas. It lies between the crossings i - 1 and i, which exist under Order::exact.
  template <class Visit>
  void for_each_inside(Visit&& visit) const {
    const int mask = outline_->item.fill_rule == FillRule::even_odd ? 1 : ~0;
    const int width = outline_->list.width;
    int count = left_count_;
    int begin = 0;
    for (std::size_t i = 0; i <= active_.size(); ++i) {
      const bool last = i == active_.size();
      const int end = last ? width : std::min(std::max(active_[i].column, 0), width);
      if ((count & mask) != 0 && begin < end) visit(i, Span{row_, begin, end});
      if (!last) count += entries_[active_[i].entry].winding;
      begin = end;
    }
  }

  // Calls `visit(span)` for the row's maximal spans, in order.
  template <class Visit>
  void for_each_span(Visit&& visit) const {
    Span open{row_, 0, 0};
    for_each_inside([&](std::size_t /*crossing*/, Span span) {
      if (span.begin != open.end) {
        if (open.begin < open.end) visit(open);
        open.begin = span.begin;
      }
      open.end = span.end;
    });
    if (open.begin < open.end) visit(open);
  }

  // Where an edge meets the row: how far along it from the top, in 0..1, and at which x in grid
  // units, rounded (to within kRoughError) and exactly.
  static constexpr double kRoughError = 0x1p-7;
  double progress(const Entry& entry) const {
    return double(y_ - vertex(entry.top).y) * entry.edge.inverse_dy;
  }
  double rough_x(const Entry& entry) const {
    return double(vertex(entry.top).x) + progress(entry) * entry.edge.dx;
  }
  Fraction exact_x(const Entry& entry) const {
    return exact_crossing(vertex(entry.top), vertex(entry.bottom), y_);
  }

 private:
  static constexpr std::uint32_t kEnd = ~0U;

  FixedPoint vertex(std::uint32_t index) const { return outline_->list.vertices[index]; }
  bool precedes(const Entry& a, const Entry& b) const;
  void sort_active();

  const Outline* outline_ = nullptr;
  const Job* job_ = nullptr;
  Order order_ = Order::by_column;
  int row_ = 0;
  Fixed y_ = 0;  // of the row's samples
  Buffer<Entry> entries_;
  Buffer<Crossing> active_;
  std::array<std::uint32_t, kMaxSweepRows> buckets_;
  // The summed winding of the edges left of the canvas, and how it changes at each row.
  int left_count_ = 0;
  std::array<int, kMaxSweepRows + 1> left_changes_;
};

}  // namespace pgon
