#include "engine/geometry/depth_sort/cells.h"

namespace pgon::depth_sort {
namespace {

// Cells are the smallest that list each sheet no more often than this, on average.
constexpr std::int64_t kEntriesPerSheet = 3;

}  // namespace

std::int64_t Cells::cells_under(const Box& box) const {
  return std::int64_t{column_of(box.columns.end - 1) - column_of(box.columns.begin) + 1} *
         (row_of(box.rows.end - 1) - row_of(box.rows.begin) + 1);
}

Cells::Cells(std::span<const Piece> wholes, const Job& job) {
  if (wholes.empty()) return;
  area_ = wholes[0].box;
  for (const Piece& whole : wholes) area_ = hull(area_, whole.box);
  while (cells_under(area_) > std::ssize(wholes)) ++shift_;
  std::int64_t entries = 0;
  for (;; ++shift_) {
    entries = 0;
    for (const Piece& whole : wholes) entries += cells_under(whole.box);
    if (entries <= kEntriesPerSheet * std::ssize(wholes)) break;
  }
  job.reserve(4 * entries + 8 * cells_under(area_));
  columns_ = column_of(area_.columns.end - 1) + 1;
  lists_.resize(cells_under(area_));
  entries_.resize(entries);

  const auto list_at = [&](int column, int row) -> Interval& {
    return lists_[std::size_t(row) * columns_ + column];
  };
  for (const Piece& whole : wholes) {
    for_each_cell(whole.box, [&](int column, int row) { ++list_at(column, row).end; });
  }
  int first = 0;
  for (Interval& list : lists_) {
    const int size = list.end;
    list = {first, first};
    first += size;
  }
  for (std::uint32_t index = 0; index < wholes.size(); ++index) {
    for_each_cell(wholes[index].box,
                  [&](int column, int row) { entries_[list_at(column, row).end++] = index; });
  }
}

}  // namespace pgon::depth_sort
