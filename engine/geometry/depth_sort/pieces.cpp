#include "engine/geometry/depth_sort/pieces.h"

#include <cmath>

#include "engine/geometry/polygon_normal.h"
#include "engine/scene/prefetch.h"

namespace pgon::depth_sort {
namespace {

// A longer outline is sorted as its box, which is as right and only splits a little more.
constexpr std::size_t kMaxHull = 16;
// A piece and its item in the sorted list, while their arrays grow.
constexpr std::int64_t kBytesPerPiece = 400;

// The builder puts an outline just before its face, on copies of its vertices.
bool is_outline(const DisplayList& list, std::size_t index) {
  if (index + 1 >= list.items.size()) return false;
  const Item& line = list.items[index];
  const Item& face = list.items[index + 1];
  const auto position = [&](Corner corner) { return list.vertices[corner.vertex()]; };
  return list.margin_of(line.kind) > 0 && list.margin_of(face.kind) == 0 &&
         line.shape == face.shape &&
         std::ranges::equal(list.corners_of(line), list.corners_of(face), {}, position, position);
}

const Box& bounds_with_outline(const DisplayList& list, std::uint32_t index) {
  return list.items[index > 0 && is_outline(list, index - 1) ? index - 1 : index].bounds;
}

}  // namespace

Pieces::Pieces(const DisplayList& list, const Job& job) : list_(list), job_(job) {
  const double largest = std::max({std::abs(list.z_min), std::abs(list.z_max), 1e-300});
  scale_ = std::ldexp(1.0, -std::ilogb(largest));
  tolerance_ = std::max(0x1p-22 * (list.z_max * scale_ - list.z_min * scale_), 0x1p-48);

  struct Entry {
    double far, near;
    std::uint32_t item;
  };
  job.reserve(std::ssize(list.items) * kBytesPerPiece);
  std::vector<Entry> entries;
  entries.reserve(list.items.size());
  for (std::uint32_t index = 0; index < list.items.size(); ++index) {
    job.check_at(index);
    if (is_outline(list, index) || bounds_with_outline(list, index).empty()) continue;
    Entry entry{list.z_min, list.z_max, index};
    for (const Corner corner : list.corners_of(list.items[index])) {
      entry.far = std::max(entry.far, list.depth_of(corner.vertex()));
      entry.near = std::min(entry.near, list.depth_of(corner.vertex()));
    }
    entries.push_back(entry);
  }
  std::ranges::sort(entries, [](const Entry& a, const Entry& b) {
    return a.far != b.far ? a.far > b.far : a.item > b.item;
  });
  sheets_.reserve(entries.size());
  pieces_.reserve(entries.size());
  corners_.reserve(4 * entries.size());
  Buffer<std::uint32_t> order(entries.size());
  std::ranges::transform(entries, order.begin(), &Entry::item);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    prefetch_ahead(list, order, i);
    add_whole(order[i], entries[i].near * scale_, entries[i].far * scale_);
  }
}

void Pieces::add_whole(std::uint32_t index, double near, double far) {
  job_.check_at(sheets_.size());
  const Item& item = list_.items[index];
  places_.clear();
  for (const Corner corner : list_.corners_of(item)) {
    const FixedPoint at = list_.vertices[corner.vertex()];
    const Vec3 place{double(at.x - list_.sampling.offset) / kGrid,
                     double(at.y - list_.sampling.offset) / kGrid,
                     list_.depth_of(corner.vertex()) * scale_};
    if (places_.empty() || place != places_.front()) places_.push_back(place);
  }
  const bool outlined = index > 0 && is_outline(list_, index - 1);
  const Box box = bounds_with_outline(list_, index);
  find_region(item, box);
  pieces_.push_back({box, near, far, std::uint32_t(sheets_.size()), index, store_region()});
  sheets_.push_back({fit_plane(item), outlined, outlined || list_.margin_of(item.kind) > 0});
}

void Pieces::find_region(const Item& item, const Box& box) {
  region_.clear();
  if (is_round(item.kind) || places_.size() > kMaxHull) {
    const double left = box.columns.begin - 0.5;
    const double right = box.columns.end - 0.5;
    const double top = box.rows.begin - 0.5;
    const double bottom = box.rows.end - 0.5;
    region_.assign({{left, top}, {right, top}, {right, bottom}, {left, bottom}});
    return;
  }
  for (const Vec3& place : places_) region_.push_back({place.x, place.y});
  make_hull(region_, scratch_);
  if (region_.size() >= 3) return;
  // A straight line is as wide as its pen.
  const double pen = list_.antialias;
  const std::array ends{region_.front(), region_.back()};
  region_.clear();
  for (const auto [x, y] : ends) {
    region_.insert(region_.end(), {{x - pen, y}, {x + pen, y}, {x, y - pen}, {x, y + pen}});
  }
  make_hull(region_, scratch_);
}

Ramp Pieces::fit_plane(const Item& item) {
  const Vec3 first = places_[0];
  if (!item.sloped) return {{first.x, first.y}, {}, first.z};
  const auto count = std::uint32_t(places_.size());
  Vec3 center{};
  Vec3 longest{};
  for (const Vec3& place : places_) {
    const Vec3 reach = place - first;
    center = center + reach;
    if (std::abs(reach.x) + std::abs(reach.y) > std::abs(longest.x) + std::abs(longest.y)) {
      longest = reach;
    }
  }
  center = first + 1.0 / count * center;
  const Vec3 normal = plane_normal(count, [&](std::uint32_t i) { return places_[i]; });
  Vec2 slope{-normal.x / normal.z, -normal.y / normal.z};
  if (std::abs(normal.z) <= 1e-12 * (longest.x * longest.x + longest.y * longest.y)) {
    // Along a straight line, depth follows the longer axis.
    slope = std::abs(longest.y) > std::abs(longest.x) ? Vec2{0, longest.z / longest.y}
            : longest.x != 0                          ? Vec2{longest.z / longest.x, 0}
                                                      : Vec2{};
  }
  return {{center.x, center.y}, slope, center.z};
}

Range Pieces::store_region() {
  const Range range{std::uint32_t(corners_.size()), std::uint32_t(region_.size())};
  corners_.insert(corners_.end(), region_.begin(), region_.end());
  return range;
}

double Pieces::margin_of(const Sheet& sheet) const {
  return sheet.fringed ? double(list_.margin_of(ItemKind::line)) / kGrid : 0;
}

// The tolerance is wider than the error in a cut's position, so no piece is cut twice by one plane.
Pieces::Gap Pieces::gap(const Piece& a, const Piece& b) const {
  constexpr double kCutError = 1e-8;
  const Ramp& first = sheet_of(a).depth;
  const Ramp& second = sheet_of(b).depth;
  const double steepness = std::abs(first.slope.x) + std::abs(first.slope.y) +
                           std::abs(second.slope.x) + std::abs(second.slope.y);
  return {first - second, steepness == 0 ? 0 : tolerance_ + kCutError * steepness};
}

Relation Pieces::relate(const Piece& other, const Piece& piece) {
  const auto [farther, tolerance] = gap(other, piece);
  for (const Piece* const one : {&piece, &other}) {
    const auto [low, high] = extremes(farther, region_of(*one));
    if (high <= tolerance && low < -tolerance) return Relation::unhidden;
  }
  find_overlap(region_of(piece), region_of(other), region_, scratch_);
  const Box common{intersect(piece.box.columns, other.box.columns),
                   intersect(piece.box.rows, other.box.rows)};
  if (samples_near(region_, margin_of(sheet_of(piece)), common).empty()) return Relation::unhidden;
  const auto [low, high] = extremes(farther, region_);
  if (low < -tolerance) return high > tolerance ? Relation::piercing : Relation::unhidden;
  return high > tolerance || other.item > piece.item ? Relation::behind : Relation::unhidden;
}

bool Pieces::straddles(const Piece& piece, const Piece& other) const {
  const auto [farther, tolerance] = gap(piece, other);
  const auto [low, high] = extremes(farther, region_of(piece));
  return low < -tolerance && high > tolerance;
}

void Pieces::split(std::uint32_t index, const Piece& other) {
  // Each half has two new vertices.
  job_.limits().check_vertices(std::ssize(list_.vertices) + 2 * (std::ssize(trims_) + 2));
  constexpr std::size_t kChargedTogether = 1024;
  if (trims_.size() % kChargedTogether == 0) job_.reserve(2 * kChargedTogether * kBytesPerPiece);

  const Ramp farther = gap(pieces_[index], other).ramp;
  const Ramp rightward = farther.slope.x < 0 ? -farther : farther;
  Trim trim{std::abs(rightward.slope.x), rightward.slope.y, rightward({0, 0}), true,
            pieces_[index].trim};
  pieces_[index].halves = size();
  add_half(index, rightward, trim);
  trim.keeps_right = false;
  add_half(index, -rightward, trim);
}

void Pieces::add_half(std::uint32_t index, const Ramp& side, const Trim& trim) {
  const Piece whole = pieces_[index];
  const Sheet& sheet = sheet_of(whole);
  keep_positive(region_of(whole), side, region_);
  Piece half{samples_near(region_, margin_of(sheet), whole.box), whole.near, whole.far, whole.sheet,
             whole.item};
  if (!half.box.empty()) {
    const auto [near, far] = extremes(sheet.depth, region_);
    half.near = std::clamp(near - tolerance_, whole.near, whole.far);
    half.far = std::clamp(far + tolerance_, whole.near, whole.far);
    half.region = store_region();
  }
  half.parent = index;
  half.trim = std::uint32_t(trims_.size());
  trims_.push_back(trim);
  pieces_.push_back(half);
}

}  // namespace pgon::depth_sort
