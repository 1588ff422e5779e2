#include "engine/judge/textbook/region.h"

#include <algorithm>
#include <numeric>

namespace pgon {
namespace textbook {

Fixed snapped(Fixed value, Snap snap) {
  switch (snap) {
    case Snap::none: return value;
    case Snap::down: return floor_pixel(value) * kGrid;
    case Snap::nearest: return floor_pixel(value + kGrid / 2) * kGrid;
    case Snap::nearest_even: {
      const Fixed up = floor_pixel(value + kGrid / 2);
      return (up * kGrid - value == kGrid / 2 ? up & ~Fixed{1} : up) * kGrid;
    }
    case Snap::toward_zero: return value / kGrid * kGrid;
  }
  return value;
}

FixedPoint moved(FixedPoint at, const Switches& switches, const DisplayList& list) {
  const ShapeSwitches& shapes = switches.shapes;
  at = {snapped(at.x, shapes.snap), snapped(at.y, shapes.snap)};
  if (shapes.transpose) std::swap(at.x, at.y);
  if (shapes.mirror_x) at.x = (list.width - *shapes.mirror_x) * kGrid - at.x;
  if (shapes.mirror_y) at.y = (list.height - *shapes.mirror_y) * kGrid - at.y;
  if (shapes.clamp) {
    at = {std::clamp<Fixed>(at.x, 0, (list.width - 1) * kGrid),
          std::clamp<Fixed>(at.y, 0, (list.height - 1) * kGrid)};
  }
  return {at.x + switches.shift_x * kGrid, at.y + switches.shift_y * kGrid};
}

}  // namespace textbook

namespace {

// How many pixels the small moves add up to: a shift, snapping, a mirror's form and longer spans.
constexpr int kMargin = 5;
constexpr std::uint32_t kLongOutline = 256;

// How many rows they add up to under these switches. Most change only columns or colours.
int row_margin(const Switches& switches) {
  const ShapeSwitches& shapes = switches.shapes;
  if (shapes.wrap) return kMargin + textbook::kMaxWraps;
  const bool rounds = shapes.snap != Snap::none || shapes.mirror_y || shapes.clamp ||
                      shapes.rebuild != ShapeSwitches::Rebuild::none || switches.draws_lines();
  return rounds ? kMargin : std::abs(switches.shift_y);
}

Interval pixels_near(Fixed from, Fixed to, int margin) {
  const auto [low, high] = std::minmax(from, to);
  return {int(floor_pixel(low)) - margin, int(floor_pixel(high)) + margin + 1};
}

}  // namespace

Region::Region(const Model& model, std::vector<int> rows, Interval columns)
    : model_(model),
      rows_(std::move(rows)),
      columns_(columns),
      before_(rows_.back() - rows_.front() + 2) {
  for (const int y : rows_) before_[y - rows_.front() + 1] = 1;
  std::partial_sum(before_.begin(), before_.end(), before_.begin());
}

const Region::Contents& Region::contents(const Switches& switches, Job& job) {
  const ShapeSwitches& shapes = switches.shapes;
  Switches large;
  if (shapes.mirror_x) large.shapes.mirror_x = 0;
  if (shapes.mirror_y) large.shapes.mirror_y = 0;
  large.shapes.transpose = shapes.transpose;
  large.shapes.clamp = shapes.clamp;
  large.shapes.wrap = shapes.wrap;
  const bool stale = shapes.rebuild == ShapeSwitches::Rebuild::stale;
  const bool any_column = shapes.wrap || switches.strays();
  auto key = unsigned(row_margin(switches));
  for (const bool bit : {shapes.mirror_x.has_value(), shapes.mirror_y.has_value(), shapes.transpose,
                         shapes.clamp, shapes.wrap, stale, any_column}) {
    key = 2 * key + (bit ? 1 : 0);
  }
  const auto [found, added] = contents_.try_emplace(key);
  if (added && stale) {
    found->second.items.resize(model_.list()->items.size());
    std::iota(found->second.items.begin(), found->second.items.end(), 0);
  } else if (added) {
    found->second = gather(large, row_margin(switches), any_column, job);
  }
  return found->second;
}

Region::Contents Region::gather(const Switches& large_moves, int row_margin, bool any_column,
                                Job& job) const {
  const DisplayList& list = *model_.list();
  const ItemBoxes& boxes = model_.item_boxes(job);
  const ShapeSwitches shapes = large_moves.shapes;
  const int margin = kMargin + (large_moves.shapes.wrap ? textbook::kMaxWraps : 0);
  const auto reach = [&](Interval own, bool mirrored, int size, int more) {
    if (mirrored) own = {size - own.end, size - own.begin + 1};
    if (shapes.clamp) own = {std::clamp(own.begin, 0, size - 1), std::clamp(own.end, 1, size)};
    return Interval{own.begin - more, own.end + more};
  };
  const auto reaches_rows = [&](Interval own) {
    return meets(reach(own, shapes.mirror_y.has_value(), list.height, row_margin));
  };
  Contents near;
  for (const std::uint32_t index : boxes.find(shapes.transpose, reaches_rows)) {
    const auto [columns, rows] = boxes[index];
    if (!reaches_rows(shapes.transpose ? columns : rows)) continue;
    const Interval across =
        reach(shapes.transpose ? rows : columns, shapes.mirror_x.has_value(), list.width, margin);
    if (!any_column && intersect(across, columns_).empty()) continue;
    near.items.push_back(index);
    if (list.items[index].corner_count > kLongOutline) {
      near.outlines.emplace(index, trim(list.corners_of(list.items[index]), large_moves, margin));
    }
  }
  return near;
}

// A run of corners whose edges are all far lies between two rows of the region, or beyond them all,
// and so does the edge that replaces it.
std::vector<Corner> Region::trim(std::span<const Corner> outline, const Switches& large_moves,
                                 int margin) const {
  const DisplayList& list = *model_.list();
  const auto height = [&](std::size_t i) {
    return textbook::moved(list.vertices[outline[i].vertex()], large_moves, list).y;
  };
  std::vector<Corner> kept;
  bool after_near_edge = true;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const bool near = outline[i].ends_contour() || outline[i + 1].ends_contour() ||
                      meets(pixels_near(height(i), height(i + 1), margin));
    if (near || after_near_edge) kept.push_back(outline[i]);
    after_near_edge = near;
  }
  return kept;
}

}  // namespace pgon
