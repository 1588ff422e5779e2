#include "engine/render/probe.h"

#include <algorithm>
#include <cmath>

#include "engine/scene/hull.h"

namespace pgon {
namespace {

constexpr int kBinRows = 16;
// Shorter outlines are quicker to walk than to bin.
constexpr std::uint32_t kLongOutline = 256;

Interval bins_of(Interval rows) {
  if (rows.empty()) return {0, 0};
  return {rows.begin / kBinRows, (rows.end - 1) / kBinRows + 1};
}

template <class T>
T doubled_quotient(T dividend, T divisor) {
  const T remainder = dividend % divisor;
  return 2 * (dividend / divisor) + (remainder > 0 ? 1 : 0) - (remainder < 0 ? 1 : 0);
}

}  // namespace

Fixed doubled_crossing(Fixed x0, Fixed travel, Fixed run, Fixed rise) {
  constexpr Fixed kFar = 512 * kMaxCoordinate * kGrid;
  Fixed product = 0;
  if (!__builtin_mul_overflow(travel, run, &product) && std::abs(product / 4) < Fixed{1} << 59) {
    return 2 * x0 + std::clamp(doubled_quotient(product, rise), -kFar, kFar);
  }
  const auto quotient = doubled_quotient<Int128>(Int128{travel} * run, rise);
  return 2 * x0 + Fixed(std::clamp<Int128>(quotient, -kFar, kFar));
}

Varying varying_at(const DisplayList& list, const Item& item, std::uint32_t vertex) {
  return {item.shaded ? list.colors[vertex] : item.color,
          item.perspective ? list.inverse_w[vertex] : 1, list.depth_of(vertex)};
}

Probe::Probe(const DisplayList& list, Fixed margin, Job& job) : list_(list), margin_(margin) {
  const std::size_t count = list.items.size();
  job.reserve(std::int64_t(count * (sizeof(Extent) + 2 * sizeof(Box)) + list.corners.size() * 8));
  extents_.resize(count);
  reaches_.resize(count);
  Buffer<Interval> bins(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    job.check_at(i);
    const Extent& extent = extents_[i] = extent_of(list, list.items[i]);
    reaches_[i] = {pixels_near(extent.low.x, extent.high.x, list.width),
                   pixels_near(extent.low.y, extent.high.y, list.height)};
    const Item& item = list.items[i];
    if (item.kind != ItemKind::polygon && item.kind != ItemKind::ellipse && !item.bounds.empty()) {
      const auto [columns, rows] = item.bounds;
      reaches_[i] = {intersect({columns.begin - 1, columns.end + 1}, {0, list.width}),
                     intersect({rows.begin - 1, rows.end + 1}, {0, list.height})};
    }
    bins[i] = reaches_[i].empty() ? Interval{0, 0} : bins_of(reaches_[i].rows);
    if (list.items[i].corner_count > kLongOutline && !bins[i].empty()) {
      side_bins_.emplace(i, bin_sides(i));
    }
  }
  item_bins_ = Bins(bins_of({0, list.height}), bins);
}

Interval Probe::pixels_near(Fixed low, Fixed high, int size) const {
  return intersect({int(floor_pixel(low - margin_ - 1)), int(floor_pixel(high + margin_)) + 1},
                   {0, size});
}

Bins Probe::bin_sides(std::uint32_t item) const {
  const std::span<const Corner> outline = list_.corners_of(list_.items[item]);
  std::vector<Interval> bins(outline.size());
  for (std::size_t i = 0; i < outline.size(); ++i) {
    if (outline[i].ends_contour()) continue;
    const auto [low, high] = std::minmax(list_.vertices[outline[i].vertex()].y,
                                         list_.vertices[outline[i + 1].vertex()].y);
    bins[i] = bins_of(intersect(pixels_near(low, high, list_.height), reaches_[item].rows));
  }
  return {bins_of(reaches_[item].rows), bins};
}

void Probe::items_near(int y, Buffer<std::uint32_t>& items) const {
  Buffer<std::uint32_t> scratch;
  const std::span<const std::uint32_t> binned = item_bins_.find(y / kBinRows, scratch);
  items.resize(binned.size());
  std::size_t kept = 0;
  for (const std::uint32_t item : binned) {
    const Interval rows = reaches_[item].rows;
    items[kept] = item;
    kept += unsigned(y - rows.begin) < unsigned(rows.size()) ? 1 : 0;
  }
  items.resize(kept);
}

void Probe::sides_near(std::uint32_t item, int y, Buffer<Side>& sides) const {
  sides.clear();
  if (reaches_[item].empty() || !reaches_[item].rows.contains(y)) return;
  const Fixed top = y * kGrid - margin_;
  const Fixed bottom = (y + 1) * kGrid + margin_;
  const std::span<const Corner> outline = list_.corners_of(list_.items[item]);
  // Whether an edge is near is a coin toss, so it takes no branch.
  std::size_t kept = 0;
  const auto add_if_near = [&](std::uint32_t from, std::uint32_t to) {
    const Fixed a = list_.vertices[from].y;
    const Fixed b = list_.vertices[to].y;
    sides[kept] = {from, to};
    kept += int{std::min(a, b) <= bottom} & int{std::max(a, b) >= top};
  };
  if (outline.size() <= kLongOutline) {
    sides.resize(outline.size());
    list_.for_each_edge(list_.items[item], add_if_near);
  } else {
    Buffer<std::uint32_t> scratch;
    const std::span<const std::uint32_t> binned = side_bins_.at(item).find(y / kBinRows, scratch);
    sides.resize(binned.size());
    for (const std::uint32_t i : binned) add_if_near(outline[i].vertex(), outline[i + 1].vertex());
  }
  sides.resize(kept);
}

void Section::cut(const DisplayList& list, const Item& item, std::span<const Side> sides, Fixed y) {
  list_ = &list;
  item_ = &item;
  y_ = y;
  crossings_.clear();
  const Fixed nudged = y - list.sampling.y_tie;
  for (const Side side : sides) {
    FixedPoint top = list.vertices[side.from];
    FixedPoint bottom = list.vertices[side.to];
    const int direction = top.y < bottom.y ? 1 : -1;
    if (direction < 0) std::swap(top, bottom);
    if (nudged < top.y || nudged >= bottom.y) continue;
    // In place, since copying one whose fields were just stored would stall.
    Crossing& crossing = crossings_.emplace_back();
    crossing.side = side;
    crossing.doubled_x = doubled_crossing(top.x, y - top.y, bottom.x - top.x, bottom.y - top.y);
    crossing.direction = direction;
  }
  if (crossings_.size() > 2) {
    std::ranges::sort(crossings_, {}, &Crossing::doubled_x);
  } else if (crossings_.size() == 2 && crossings_[1].doubled_x < crossings_[0].doubled_x) {
    std::swap(crossings_[0], crossings_[1]);
  }
  int count = 0;
  for (Crossing& crossing : crossings_) crossing.count = count += crossing.direction;
}

std::size_t Section::passed(Fixed x) const {
  const Fixed nudged = 2 * x - list_->sampling.x_tie;
  return std::ranges::upper_bound(crossings_, nudged, {}, &Crossing::doubled_x) -
         crossings_.begin();
}

int Section::count_at(Fixed x) const {
  const std::size_t before = passed(x);
  return before == 0 ? 0 : crossings_[before - 1].count;
}

Varying Section::varying_of(const Crossing& crossing) const {
  const auto [from, to] = crossing.side;
  const Fixed start = list_->vertices[from].y;
  const double t = double(y_ - start) / double(list_->vertices[to].y - start);
  return varying_at(*list_, *item_, from).toward(varying_at(*list_, *item_, to), t);
}

Fragment Section::fragment_at(Fixed x) const {
  const std::size_t before = passed(x);
  const Crossing& left = crossings_[before - 1];
  if (!item_->shaded && !item_->sloped) return {item_->color, list_->depth_of(left.side.from)};
  return fragment_between(left, crossings_[before], x);
}

Fragment Section::fragment_between(const Crossing& left, const Crossing& right, Fixed x) const {
  const double t = double(2 * x - left.doubled_x) / double(right.doubled_x - left.doubled_x);
  return varying_of(left).toward(varying_of(right), t).fragment();
}

}  // namespace pgon
