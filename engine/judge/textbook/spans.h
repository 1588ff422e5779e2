#pragma once

#include <vector>

#include "engine/judge/textbook/edge_table.h"

// The third step of the textbook rasterizer: from crossings to runs of pixels.

namespace pgon::textbook {

// Where a run begins or ends.
struct Boundary {
  Crossing crossing;
  int column;      // the first pixel past it
  Interval doubt;  // the pixels that rounding could put on either side
  bool tie;        // its edge is plain, and the least move would change `column`
};

// It may be empty or reversed, and may leave the canvas.
struct Run {
  const Paint* paint;
  Boundary left, right;

  Interval columns() const { return {left.column, right.column}; }
  Interval possible_columns() const { return {left.doubt.begin, right.doubt.end}; }
};

class SpanFinder {
 public:
  SpanFinder(const EdgeTable& table, const SpanSwitches& switches)
      : table_(table), switches_(switches) {}

  // In drawing order, valid until the next call.
  std::span<const Run> runs_in(int y);

 private:
  // `inner` divides a span, where the count changes and stays inside.
  enum class Role : std::uint8_t { left, right, inner };

  int column_of(Fixed doubled_x, Role role) const;
  Boundary boundary(const Crossing& crossing, Role role) const;
  void pair_crossings(const Paint& paint);
  void add_run(const Paint& paint, const Boundary& left, const Boundary& right);
  void add_line(const Paint& paint, const Edge& edge, int y);

  const EdgeTable& table_;
  const SpanSwitches& switches_;
  std::vector<Crossing> crossings_;
  std::vector<Run> runs_;
};

}  // namespace pgon::textbook
