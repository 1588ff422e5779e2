#include "engine/judge/textbook/other_items.h"

#include <algorithm>

namespace pgon::textbook {

std::span<const Run> OtherItems::merged_with(std::span<const Run> polygons, int y) {
  const DisplayList& list = *model_.list();
  y -= switches_.shift_y;
  if (!model_.has_soft_items() || switches_.blank || y < 0 || y >= list.height) return polygons;
  strokes_.clear();
  runs_.assign(polygons.begin(), polygons.end());
  model_.probe(job_).items_near(y, items_);
  for (const std::uint32_t index : items_) {
    const Item& item = list.items[index];
    if (item.kind == ItemKind::polygon || !is_reached(item, list, switches_.shapes)) continue;
    for (const ScannedRun& scanned : scan_.runs_of(item, y)) add(item, scanned);
  }
  const Item* const items = list.items.data();
  std::ranges::stable_sort(runs_, {}, [&](const Run& run) {
    return switches_.shapes.reverse_order ? items - run.paint->item : run.paint->item - items;
  });
  return runs_;
}

void OtherItems::add(const Item& item, ScannedRun scanned) {
  if (switches_.paint.reverse_depth) {
    scanned.first.z = -scanned.first.z;
    scanned.past.z = -scanned.past.z;
  }
  Stroke& stroke = strokes_.emplace_back(Stroke{scanned, {}});
  stroke.paint = {&item, item.color, scanned.first.z, item.shaded, item.sloped, &stroke.scanned};
  const auto boundary = [&](int column) {
    column += switches_.shift_x;
    return Boundary{{nullptr, 2 * sampling_.sample(column, 0).x}, column, {column, column}, false};
  };
  runs_.push_back({&stroke.paint, boundary(scanned.columns.begin), boundary(scanned.columns.end)});
}

}  // namespace pgon::textbook
