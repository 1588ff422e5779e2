#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/geometry/depth_sort/pieces.h"

namespace pgon::depth_sort {

// A grid over the canvas. Each cell lists the whole sheets whose boxes reach it, from the back, so
// the tests of x, y and z extents meet only a piece's neighbours.
class Cells {
 public:
  Cells(std::span<const Piece> wholes, const Job& job);

  // Calls `visit(index)` once for each whole that passes those tests. `is_gone(index)` tells which
  // need never be found again.
  template <class IsGone, class Visit>
  void for_each_behind(const Piece& piece, std::span<const Piece> wholes, IsGone&& is_gone,
                       Visit&& visit) {
    for_each_cell(piece.box, [&](int column, int row) {
      Interval& list = lists_[std::size_t(row) * columns_ + column];
      int end = list.begin;
      for (; end < list.end; ++end) {
        const std::uint32_t index = entries_[end];
        if (is_gone(index)) continue;
        const Piece& other = wholes[index];
        if (!may_lie_behind(other, piece)) break;
        // Of the cells that the two share, the first reports them.
        if (overlap(other.box, piece.box) &&
            column_of(std::max(other.box.columns.begin, piece.box.columns.begin)) == column &&
            row_of(std::max(other.box.rows.begin, piece.box.rows.begin)) == row) {
          visit(index);
        }
      }
      int kept = end;
      while (end > list.begin) {
        if (!is_gone(entries_[--end])) entries_[--kept] = entries_[end];
      }
      list.begin = kept;
    });
  }

 private:
  int column_of(int x) const { return (x - area_.columns.begin) >> shift_; }
  int row_of(int y) const { return (y - area_.rows.begin) >> shift_; }
  std::int64_t cells_under(const Box& box) const;

  template <class Visit>
  void for_each_cell(const Box& box, Visit&& visit) const {
    const Interval columns{column_of(box.columns.begin), column_of(box.columns.end - 1) + 1};
    const Interval rows{row_of(box.rows.begin), row_of(box.rows.end - 1) + 1};
    for (int row = rows.begin; row < rows.end; ++row) {
      for (int column = columns.begin; column < columns.end; ++column) visit(column, row);
    }
  }

  Box area_{};
  int shift_ = 0;  // a cell is 2^shift samples across
  int columns_ = 0;
  std::vector<Interval> lists_;  // into `entries_`
  Buffer<std::uint32_t> entries_;
};

}  // namespace pgon::depth_sort
