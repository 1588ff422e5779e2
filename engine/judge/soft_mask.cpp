#include "engine/judge/soft_mask.h"

#include <cmath>

#include "engine/judge/nearness.h"
#include "engine/render/row_scan.h"

namespace pgon {
namespace {

// A line's own pixels are within half a pixel of it, and their neighbours within this.
constexpr Fixed kReach = 3 * kGrid / 2;

}  // namespace

SoftMask::SoftMask(const DisplayList& list, Job& job)
    : columns_{0, list.width}, rows_{0, list.height} {
  job.reserve(std::int64_t{list.width} * list.height);
  marks_.resize(std::size_t(list.width) * list.height);
  RowScan scan(list, job);
  std::uint64_t work = 0;
  for (const Item& item : list.items) {
    if (!is_soft(item)) continue;
    list.for_each_edge(item, [&](std::uint32_t from, std::uint32_t to) {
      job.check_at(++work);
      mark_edge(list, list.vertices[from], list.vertices[to]);
    });
    job.check_at(++work);
    if (item.kind == ItemKind::ellipse || item.kind == ItemKind::ellipse_line) {
      mark_ellipse(list, item);
    }
    if (item.kind != ItemKind::seed_fill) continue;
    for (int y = item.bounds.rows.begin; y < item.bounds.rows.end; ++y) {
      job.check_at(++work);
      for (const ScannedRun& run : scan.runs_of(item, y)) {
        for (const int row : {y - 1, y, y + 1}) {
          mark(row, {run.columns.begin - 1, run.columns.end + 1});
        }
      }
    }
  }
}

void SoftMask::mark(int y, Interval columns) {
  columns = intersect(columns, columns_);
  if (columns.empty() || !rows_.contains(y)) return;
  std::fill_n(&marks_[std::size_t(y) * columns_.end + columns.begin], columns.size(), 1);
}

void SoftMask::mark_edge(const DisplayList& list, FixedPoint a, FixedPoint b) {
  const auto [top, bottom] = std::minmax(a.y, b.y);
  const Interval rows =
      intersect({int(floor_pixel(top - kReach)), int(floor_pixel(bottom + kReach)) + 1}, rows_);
  for (int y = rows.begin; y < rows.end; ++y) mark(y, columns_near(list, a, b, y, kReach));
}

void SoftMask::mark_ellipse(const DisplayList& list, const Item& item) {
  const Oval oval(list, item);
  const double reach = double(kReach) / kGrid;
  const double offset = double(list.sampling.offset) / kGrid;
  const auto between = [&](double low, double high) {
    return Interval{int(std::ceil(low - reach - offset)),
                    int(std::floor(high + reach - offset)) + 1};
  };
  const Interval rows = intersect(between(oval.y - oval.y_radius, oval.y + oval.y_radius), rows_);
  for (int y = rows.begin; y < rows.end; ++y) {
    const double distance = std::abs(y + offset - oval.y);
    const double outer = oval.half_width(std::max(distance - reach, 0.0)).value_or(0);
    const double inner = oval.half_width(distance + reach).value_or(0);
    mark(y, between(oval.x - outer, oval.x - inner));
    mark(y, between(oval.x + inner, oval.x + outer));
  }
}

}  // namespace pgon
