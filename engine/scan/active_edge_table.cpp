#include "engine/scan/active_edge_table.h"

#include <algorithm>
#include <cmath>

namespace pgon {

void ActiveEdgeTable::start(const Outline& outline, Order order, const Job& job) {
  outline_ = &outline;
  job_ = &job;
  order_ = order;
  const int first_row = outline.rows.begin;
  row_ = first_row - 1;
  entries_.clear();
  active_.clear();
  left_count_ = 0;
  std::fill_n(buckets_.begin(), outline.rows.size(), kEnd);
  std::fill_n(left_changes_.begin(), outline.rows.size() + 1, 0);
  outline.for_each_edge([&](const OutlineEdge& edge) {
    if (order == Order::by_column && outline.is_right(edge)) return;
    if (order == Order::by_column && outline.is_left(edge)) {
      left_changes_[edge.rows.begin - first_row] += edge.winding;
      left_changes_[edge.rows.end - first_row] -= edge.winding;
      return;
    }
    std::uint32_t& bucket = buckets_[edge.rows.begin - first_row];
    entries_.push_back({edge, outline.set_up(edge), bucket});
    bucket = std::uint32_t(entries_.size() - 1);
  });
}

bool ActiveEdgeTable::advance() {
  if (++row_ >= outline_->rows.end) return false;
  if (active_.size() > 1024) job_->check();
  y_ = outline_->list.sampling.sample(0, row_).y;
  std::size_t kept = 0;
  for (const Crossing crossing : active_) {
    Entry& entry = entries_[crossing.entry];
    entry.edge.step();
    active_[kept] = {entry.edge.column(), crossing.entry};
    kept += row_ < entry.rows.end ? 1 : 0;
  }
  active_.resize(kept);
  const int bucket = row_ - outline_->rows.begin;
  left_count_ += left_changes_[bucket];
  for (std::uint32_t index = buckets_[bucket]; index != kEnd; index = entries_[index].next) {
    active_.push_back({entries_[index].edge.column(), index});
  }
  sort_active();
  return true;
}

bool ActiveEdgeTable::precedes(const Entry& a, const Entry& b) const {
  const double a_x = rough_x(a);
  const double b_x = rough_x(b);
  if (std::abs(a_x - b_x) > 2 * kRoughError) return a_x < b_x;
  // Measured from a grid point beside both, the cross products fit in 128 bits.
  const Int128 near = Fixed(a_x);
  const auto [a_numerator, a_dy] = exact_x(a);
  const auto [b_numerator, b_dy] = exact_x(b);
  const Int128 gap = (b_numerator - near * b_dy) * a_dy - (a_numerator - near * a_dy) * b_dy;
  if (gap != 0) return gap > 0;
  const Int128 spread = Int128{Fixed(b.edge.dx)} * a_dy - Int128{Fixed(a.edge.dx)} * b_dy;
  if (spread != 0) return (spread > 0) == (outline_->list.sampling.y_tie == 0);
  return a.corner < b.corner;
}

// The list is usually almost in order, where insertion is fastest. When it is not, as in a row
// where thousands of edges enter or cross, a full sort takes over.
void ActiveEdgeTable::sort_active() {
  const auto less = [this](Crossing a, Crossing b) {
    if (a.column != b.column || order_ == Order::by_column) return a.column < b.column;
    return precedes(entries_[a.entry], entries_[b.entry]);
  };
  std::ptrdiff_t budget = 8 * std::ssize(active_);
  for (std::size_t i = 1; i < active_.size(); ++i) {
    const Crossing crossing = active_[i];
    std::size_t slot = i;
    for (; slot > 0 && less(crossing, active_[slot - 1]); --slot) active_[slot] = active_[slot - 1];
    active_[slot] = crossing;
    budget -= std::ptrdiff_t(i - slot);
    if (budget < 0) return std::sort(active_.begin(), active_.end(), less);
  }
}

}  // namespace pgon
