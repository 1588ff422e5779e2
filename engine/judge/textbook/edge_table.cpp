#include "engine/judge/textbook/edge_table.h"

#include <algorithm>
#include <climits>
#include <tuple>

#include "engine/judge/nearness.h"

namespace pgon::textbook {
namespace {

using Ends = EdgeSwitches::Ends;
using Order = EdgeSwitches::Order;
using Top = EdgeSwitches::Top;

// Beyond this many pixels, a crossing's slack says nothing more.
constexpr double kMaxSlack = 64;

// Whether the outline turns back at the end of edge `index` that is reached by `step` (+1 for its
// second vertex, -1 for its first), looking past horizontal edges.
bool turns_back(std::span<const Vertex> contour, std::size_t index, int step) {
  const std::size_t count = contour.size();
  const std::size_t stride = step > 0 ? 1 : count - 1;
  std::size_t at = step > 0 ? (index + 1) % count : index;
  const Fixed here = contour[at].at.y;
  const Fixed before = contour[(at + count - stride) % count].at.y;
  while (contour[at].at.y == here) at = (at + stride) % count;
  return (contour[at].at.y < here) == (before < here);
}

double slope_of(const Edge& edge) {
  return double(edge.run) / double(edge.rise);
}

}  // namespace

EdgeTable::EdgeTable(const Model& model, const Switches& switches, Region& region, Job& job)
    : switches_(switches.edges),
      lines_(switches.draws_lines()),
      slack_(model.slack()),
      sampling_(model.list()->sampling) {
  if (switches_.sample) sampling_.offset = Sampling(*switches_.sample, Ties::xmin_ymin).offset;
  if (switches_.default_ties) sampling_.x_tie = sampling_.y_tie = 0;
  if (switches_.top == Top::dropped_for_every_edge && switches_.fill_last_row) sampling_.y_tie = 1;
  for_each_polygon(model, switches, region, job, [&](const Polygon& polygon) {
    const std::size_t capacity = edges_.capacity();
    add(polygon, region);
    if (edges_.capacity() > std::max<std::size_t>(capacity, 1 << 20)) {
      job.reserve(std::int64_t((edges_.capacity() - capacity) * sizeof(Edge)));
    }
  });
}

void EdgeTable::add(const Polygon& polygon, const Region& wanted) {
  const auto [highest, lowest] =
      std::ranges::minmax(polygon.vertices, {}, [](const Vertex& vertex) { return vertex.at.y; });
  Interval kept = polygon.rows;
  if (switches_.top == Top::dropped) {
    kept.begin = std::max(kept.begin, sampling_.first_row(highest.at.y) + 1);
  } else if (switches_.top != Top::kept) {
    kept.begin = std::max(kept.begin, int(floor_pixel(highest.at.y - sampling_.offset)) + 1);
  }
  // Edges that have left decide when an unsorted list was last sorted.
  const bool keep_all = switches_.order != Order::sorted && polygon.vertices.size() <= 256;

  Entry entry{polygon.paint, {INT_MAX, INT_MIN}, {std::uint32_t(edges_.size()), 0}};
  polygon.for_each_contour([&](std::span<const Vertex> contour) {
    const std::size_t count = contour.size() - (switches_.unclosed ? 1 : 0);
    for (std::size_t i = 0; i < count; ++i) {
      const Interval rows = rows_of(contour, i, kept, lowest.at.y);
      if (rows.empty() || !(keep_all || wanted.meets(rows))) continue;
      edges_.push_back(make_edge(contour[i], contour[i + 1 < contour.size() ? i + 1 : 0], rows));
      entry.rows = {std::min(entry.rows.begin, rows.begin), std::max(entry.rows.end, rows.end)};
      ++entry.edges.count;
    }
  });
  if (entry.edges.count > 0) entries_.push_back(entry);
}

Interval EdgeTable::rows_of(std::span<const Vertex> contour, std::size_t index,
                            Interval polygon_rows, Fixed lowest) const {
  const Fixed from = contour[index].at.y;
  const Fixed to = contour[index + 1 < contour.size() ? index + 1 : 0].at.y;
  const auto [top, bottom] = std::minmax(from, to);
  const auto row_at = [&](Fixed y) { return int(floor_pixel(y - sampling_.offset)); };
  if (lines_) return {row_at(top + kGrid / 2), row_at(bottom + kGrid / 2) + 1};

  const Interval closed{row_at(top - 1) + 1, row_at(bottom) + 1};
  Interval rows{sampling_.first_row(top), sampling_.first_row(bottom)};
  if (from == to) {
    if (switches_.horizontal != Pick::none) rows = closed;
  } else if (switches_.ends == Ends::closed) {
    rows = closed;
  } else if (switches_.ends == Ends::closed_at_turns && rows != closed) {
    const bool open_end_is_second = (to > from) == (sampling_.y_tie == 0);
    if (turns_back(contour, index, open_end_is_second ? 1 : -1)) rows = closed;
  }
  if (switches_.top == Top::dropped_for_every_edge && from != to) rows.begin = row_at(top) + 1;
  if (switches_.fill_last_row && from != to && bottom == lowest) rows.end = closed.end;
  if (switches_.drop_offscreen && rows.begin < 0) return {0, 0};
  return intersect(rows, polygon_rows);
}

Edge EdgeTable::make_edge(const Vertex& from, const Vertex& to, Interval rows) const {
  const bool upward =
      to.at.y < from.at.y || (to.at.y == from.at.y && switches_.horizontal == Pick::last);
  Edge edge{upward ? to : from, upward ? from : to, rows, upward ? -1 : 1};
  const Fixed dx = edge.bottom.at.x - edge.top.at.x;
  const Fixed dy = edge.bottom.at.y - edge.top.at.y;
  if (dy == 0 || dx == 0) {
    std::tie(edge.run, edge.rise) = std::pair(0, 1);
    if (dy == 0) edge.direction = 0;
  } else if (switches_.slope == EdgeSwitches::Slope::truncated) {
    std::tie(edge.run, edge.rise) = std::pair(dx / dy, 1);
  } else if (switches_.slope == EdgeSwitches::Slope::floored) {
    std::tie(edge.run, edge.rise) = std::pair(floor_div(dx, dy), 1);
  } else if (switches_.slope == EdgeSwitches::Slope::inverted) {
    std::tie(edge.run, edge.rise) = std::pair(dx > 0 ? dy : -dy, std::abs(dx));
  } else {
    std::tie(edge.run, edge.rise) = std::pair(dx, dy);
  }
  edge.start_y = edge.top.at.y;
  if (switches_.start == EdgeSwitches::Start::at_vertex_on_canvas) {
    edge.start_y = std::max<Fixed>(edge.start_y, 0);
  }
  if (switches_.start != EdgeSwitches::Start::prestepped) {
    edge.start_y = ceil_div(edge.start_y - sampling_.offset, kGrid) * kGrid + sampling_.offset;
  }
  edge.start_x = edge.top.at.x;
  if (switches_.start == EdgeSwitches::Start::on_edge && dy != 0) {
    edge.start_x = doubled_crossing(edge.top.at.x, edge.start_y - edge.top.at.y, dx, dy) >> 1;
  }
  if (switches_.step_first) edge.start_y -= kGrid;
  const double slack = double(slack_) * (1 + std::abs(slope_of(edge)));
  edge.doubled_slack = 2 * Fixed(std::min(slack, kMaxSlack * kGrid));
  edge.plain = !lines_ && EdgeKey(from.at, to.at).is_plain();
  return edge;
}

void EdgeTable::cross(const Entry& entry, int y, std::vector<Crossing>& crossings) const {
  crossings.clear();
  const Fixed sample_y = sampling_.sample(0, y).y;
  for (const Edge& edge : edges_of(entry)) {
    if (edge.rows.contains(y)) crossings.push_back({&edge, edge.doubled_x(sample_y)});
  }
  if (switches_.order != Order::sorted) {
    order_unsorted(entry, y, crossings);
  } else if (crossings.size() != 2) {
    std::ranges::sort(crossings, {},
                      [](const Crossing& c) { return std::pair(c.doubled_x, c.edge); });
  } else if (crossings[1].doubled_x < crossings[0].doubled_x) {
    std::swap(crossings[0], crossings[1]);
  }
}

void EdgeTable::order_unsorted(const Entry& entry, int y, std::vector<Crossing>& crossings) const {
  int last_entry = INT_MIN;
  for (const Edge& edge : edges_of(entry)) {
    if (edge.rows.begin <= y) last_entry = std::max(last_entry, edge.rows.begin);
  }
  const auto key = [&](const Crossing& crossing) {
    const Edge& edge = *crossing.edge;
    const auto x_at = [&](int row) { return edge.doubled_x(sampling_.sample(0, row).y); };
    using Key = std::tuple<Fixed, Fixed, double, const Edge*>;
    switch (switches_.order) {
      case Order::on_entry: return Key(x_at(last_entry), 0, slope_of(edge), &edge);
      case Order::on_entry_by_x: return Key(x_at(last_entry), edge.rows.begin, 0, &edge);
      case Order::as_entered: return Key(edge.rows.begin, 0, 0, &edge);
      case Order::as_entered_by_x:
        return Key(edge.rows.begin, x_at(edge.rows.begin), slope_of(edge), &edge);
      default: return Key(0, 0, 0, &edge);
    }
  };
  std::ranges::sort(crossings, {}, key);
}

}  // namespace pgon::textbook
