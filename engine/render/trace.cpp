#include "engine/render/trace.h"

#include <algorithm>

#include "engine/scan/active_edge_table.h"

namespace pgon {
namespace {

// Edges with one y_first and x.
bool leans_less(const Trace::Edge& a, const Trace::Edge& b) {
  const auto way = [](const Trace::Edge& edge) {
    const int down = edge.from.y < edge.to.y ? 1 : -1;
    return FixedPoint{down * (edge.to.x - edge.from.x), down * (edge.to.y - edge.from.y)};
  };
  const Int128 gap = Int128{way(b).x} * way(a).y - Int128{way(a).x} * way(b).y;
  return gap != 0 ? gap > 0 : a.number < b.number;
}

class Observer {
 public:
  Observer(const DisplayList& list, const Item& item, Job& job)
      : list_(list), item_(item), job_(job), trace_{classify_polygon(list, item, job)} {
    std::vector<FixedPoint> contour;
    for (const Corner corner : list.corners_of(item)) {
      edge_at_.push_back(std::uint32_t(edge_at_.size() - trace_.contours.size()));
      if (corner.ends_contour()) {
        trace_.contours.push_back(std::exchange(contour, {}));
      } else {
        contour.push_back(list.vertices[corner.vertex()]);
      }
    }
  }

  Trace run() && {
    const Interval rows = item_.bounds.rows;
    for (int top = rows.begin; top < rows.end; top += kMaxSweepRows) {
      const Outline outline{list_, item_, {top, std::min(top + kMaxSweepRows, rows.end)}};
      table_.start(outline, ActiveEdgeTable::Order::exact, job_);
      while (table_.advance()) note_row();
    }
    return std::move(trace_);
  }

 private:
  void note_row() {
    constexpr std::int64_t kShortestText = sizeof R"({"edge":0,"x":"0"})";
    const std::int64_t count = std::ssize(table_.active());
    job_.limits().check_reply((crossings_ += count) * kShortestText);
    job_.reserve(count * std::int64_t{sizeof(Trace::Crossing)});
    job_.check();
    Trace::Row& row = trace_.rows.emplace_back(Trace::Row{table_.row()});
    row.active.reserve(count);
    const std::size_t known = trace_.edge_table.size();
    for (const ActiveEdgeTable::Crossing crossing : table_.active()) {
      const ActiveEdgeTable::Entry& entry = table_.entries()[crossing.entry];
      const Fraction x = table_.exact_x(entry);
      row.active.push_back({edge_at_[entry.corner], {x.numerator, Int128{x.denominator} * kGrid}});
      if (std::max(list_.sampling.first_row(list_.vertices[entry.top].y), 0) == row.y) {
        note_edge(entry, row.active.back().x);
      }
    }
    order_by_slope(known);
    table_.for_each_span([&](Span span) { note_span(span, row.spans); });
  }

  void note_edge(const ActiveEdgeTable::Entry& entry, const Rational& x) {
    const FixedPoint top = list_.vertices[entry.top];
    const FixedPoint bottom = list_.vertices[entry.bottom];
    const bool down = entry.winding > 0;
    trace_.edge_table.push_back({edge_at_[entry.corner], down ? top : bottom, down ? bottom : top,
                                 table_.row(), Rational::of(bottom.y), x,
                                 Rational(bottom.x - top.x, bottom.y - top.y)});
  }

  // The edges from `first` on are in order of x.
  void order_by_slope(std::size_t first) {
    const auto last = trace_.edge_table.end();
    for (auto begin = trace_.edge_table.begin() + std::ptrdiff_t(first); begin != last;) {
      const auto end =
          std::find_if(begin, last, [&](const Trace::Edge& edge) { return edge.x != begin->x; });
      std::sort(begin, end, leans_less);
      begin = end;
    }
  }

  void note_span(Span span, std::vector<Span>& spans) {
    if (list_.pattern_of(item_) == nullptr) return spans.push_back(span);
    const std::size_t known = spans.size();
    for (int x = span.begin; x < span.end; ++x) {
      if (!list_.pattern_paints(item_, x, span.y)) continue;
      if (spans.empty() || spans.back().end != x) spans.push_back({span.y, x, x});
      ++spans.back().end;
    }
    job_.reserve(std::int64_t(2 * (spans.size() - known) * sizeof(Span)));
  }

  const DisplayList& list_;
  const Item& item_;
  Job& job_;
  Trace trace_;
  std::vector<std::uint32_t> edge_at_;  // for each corner
  ActiveEdgeTable table_;
  std::int64_t crossings_ = 0;
};

}  // namespace

Trace trace_polygon(const DisplayList& list, const Item& item, Job& job) {
  const Job::Timer timer(job, Stage::raster);
  return Observer(list, item, job).run();
}

}  // namespace pgon
