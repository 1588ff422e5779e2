#include "engine/judge/textbook/spans.h"

#include <algorithm>

namespace pgon::textbook {
namespace {

using Outline = SpanSwitches::Outline;
using Pairs = SpanSwitches::Pairs;

int floor_column(Fixed doubled_x) {
  return int(floor_pixel(doubled_x >> 1));
}

Boundary moved(Boundary boundary, int columns) {
  boundary.column += columns;
  boundary.doubt = {boundary.doubt.begin + columns, boundary.doubt.end + columns};
  return boundary;
}

}  // namespace

std::span<const Run> SpanFinder::runs_in(int y) {
  runs_.clear();
  for (const EdgeTable::Entry& entry : table_.entries()) {
    if (!entry.rows.contains(y)) continue;
    if (switches_.outline == Outline::lines) {
      for (const Edge& edge : table_.edges_of(entry)) {
        if (edge.rows.contains(y)) add_line(entry.paint, edge, y);
      }
      continue;
    }
    table_.cross(entry, y, crossings_);
    if (crossings_.size() >= 2) pair_crossings(entry.paint);
  }
  return runs_;
}

int SpanFinder::column_of(Fixed doubled_x, Role role) const {
  Fixed x = doubled_x - 2 * table_.sampling().offset;
  if (switches_.snap == Snap::toward_zero) {
    // A cast gives a pixel's index, wherever the sample is.
    x = doubled_x / (2 * kGrid) * (2 * kGrid);
  } else if (switches_.snap != Snap::none) {
    // An odd x lies between two grid points, so it is never at a half.
    const bool inexact = switches_.snap == Snap::nearest_even && x % 2 != 0;
    x = 2 * snapped(x >> 1, inexact ? Snap::nearest : switches_.snap);
  }
  bool past_tie = table_.sampling().x_tie != 0;
  if (role == Role::left) past_tie = past_tie || switches_.exclusive_left;
  if (role != Role::right) return floor_column(x - (past_tie ? 0 : 1)) + 1;
  if (switches_.floor_right) return floor_column(x) + switches_.extra;
  return floor_column(x - (past_tie || switches_.inclusive_right ? 0 : 1)) + 1 + switches_.extra;
}

// The slack applies to the crossing, before the program's own rounding.
Boundary SpanFinder::boundary(const Crossing& crossing, Role role) const {
  const Fixed x = crossing.doubled_x;
  const Fixed slack = crossing.edge->doubled_slack;
  const Interval doubt{column_of(x - slack, role), column_of(x + slack, role)};
  if (doubt.empty()) return {crossing, doubt.begin, doubt, false};
  return {crossing, column_of(x, role), doubt,
          crossing.edge->plain && column_of(x - 1, role) != column_of(x + 1, role)};
}

void SpanFinder::pair_crossings(const Paint& paint) {
  if (switches_.pairs != Pairs::all) {
    const Crossing& last = switches_.pairs == Pairs::first ? crossings_[1] : crossings_.back();
    add_run(paint, boundary(crossings_[0], Role::left), boundary(last, Role::right));
    return;
  }
  const bool even_odd = (paint.item->fill_rule == FillRule::even_odd) != switches_.other_rule;
  int count = 0;
  for (std::size_t i = 0; i + 1 < crossings_.size(); ++i) {
    const bool was_inside = !even_odd && count != 0;
    count += crossings_[i].edge->direction;
    if (even_odd ? i % 2 == 1 : count == 0) continue;
    const bool stays_inside = !even_odd && count + crossings_[i + 1].edge->direction != 0;
    add_run(paint, boundary(crossings_[i], was_inside ? Role::inner : Role::left),
            boundary(crossings_[i + 1], stays_inside ? Role::inner : Role::right));
  }
}

void SpanFinder::add_run(const Paint& paint, const Boundary& left, const Boundary& right) {
  if (left.doubt.begin >= right.doubt.end && switches_.outline != Outline::crossings) return;
  if (switches_.outline == Outline::none) {
    runs_.push_back({&paint, left, right});
    return;
  }
  const Boundary last = switches_.outline == Outline::span_ends ? moved(right, -1) : right;
  runs_.push_back({&paint, left, moved(left, 1)});
  runs_.push_back({&paint, last, moved(last, 1)});
}

// The pixels of row y that are nearest to the edge, as a line-drawing loop picks them.
void SpanFinder::add_line(const Paint& paint, const Edge& edge, int y) {
  const Fixed sample_y = table_.sampling().sample(0, y).y;
  const auto [low, high] = std::minmax({2 * edge.top.at.x, 2 * edge.bottom.at.x});
  Fixed left = low - kGrid;
  Fixed right = high + kGrid;
  if (edge.direction != 0 && std::abs(edge.run) <= edge.rise) {
    const Fixed x = std::clamp(edge.doubled_x(sample_y), low, high);
    left = x - kGrid;
    right = x + kGrid;
  } else if (edge.direction != 0) {
    const auto [enter, leave] =
        std::minmax({edge.doubled_x(sample_y - kGrid / 2), edge.doubled_x(sample_y + kGrid / 2)});
    if (enter > low) left = enter;
    if (leave < high) right = leave;
  }
  runs_.push_back(
      {&paint, boundary({&edge, left}, Role::inner), boundary({&edge, right}, Role::inner)});
}

}  // namespace pgon::textbook
