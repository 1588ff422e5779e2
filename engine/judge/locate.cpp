#include "engine/judge/locate.h"

#include <algorithm>
#include <cmath>

#include "engine/render/row_scan.h"

namespace pgon {
namespace {

constexpr int kReach = 3;  // pixels

double distance_to(FixedPoint at, FixedPoint from, FixedPoint to) {
  const auto dx = double(to.x - from.x);
  const auto dy = double(to.y - from.y);
  const auto x = double(at.x - from.x);
  const auto y = double(at.y - from.y);
  const double t = from == to ? 0 : std::clamp((x * dx + y * dy) / (dx * dx + dy * dy), 0.0, 1.0);
  return std::hypot(x - t * dx, y - t * dy) / kGrid;
}

}  // namespace

std::optional<std::uint32_t> shape_near(const Model& model, int x, int y, Job& job) {
  if (model.list() == nullptr) return std::nullopt;
  const DisplayList& list = *model.list();
  const Probe& probe = model.probe(job);
  x = x * list.antialias + list.antialias / 2;
  y = y * list.antialias + list.antialias / 2;
  const FixedPoint at = list.sampling.sample(x, y);
  const int reach = kReach * list.antialias;

  // By distance, and then by depth. Of equals, the first to be offered stays.
  std::pair<double, double> best{reach, 0};
  std::optional<std::uint32_t> shape;
  const auto offer = [&](std::pair<double, double> rank, const Item& item) {
    if (rank < best) std::tie(best, shape) = std::pair(rank, item.shape);
  };
  Buffer<std::uint32_t> items;
  Buffer<Side> sides;
  RowScan scan(list, job);
  for (const int row : {y, std::max(y - reach, 0), std::min(y + reach, list.height - 1)}) {
    probe.items_near(row, items);
    for (const std::uint32_t index : items) {
      if (intersect(probe.reach(index).columns, {x - reach, x + reach + 1}).empty()) continue;
      const Item& item = list.items[index];
      probe.sides_near(index, row, sides);
      for (const Side side : sides) {
        offer({distance_to(at, list.vertices[side.from], list.vertices[side.to]), -double(index)},
              item);
      }
      if (row != y) continue;
      for (const ScannedRun& run : scan.runs_of(item, y)) {
        if (!run.columns.contains(x)) continue;
        offer({-1, model.uses_depth() ? run.fragment_at(x).z : -double(index)}, item);
      }
    }
    if (best.first < 0) break;
  }
  return shape;
}

}  // namespace pgon
