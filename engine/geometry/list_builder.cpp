#include "engine/geometry/list_builder.h"

#include <algorithm>
#include <atomic>
#include <tuple>

#include "engine/core/chunks.h"
#include "engine/core/error.h"

namespace pgon {
namespace {

// Gives every vertex a value, if any has one.
template <class T>
void complete(Buffer<T>& plane, std::size_t vertices, const T& absent) {
  if (!plane.empty() && plane.size() < vertices) plane.resize(vertices, absent);
}

// The least and the greatest of some values.
std::pair<double, double> range_of(std::span<const double> values, const Job& job) {
  std::vector<double> extremes(2 * chunk_count(values.size()));
  for_each_chunk(job, values.size(), [&](Range chunk) {
    double low = values[chunk.first];
    double high = low;
    for (const double value : chunk.of(values)) {
      low = std::min(low, value);
      high = std::max(high, value);
    }
    extremes[std::size_t{chunk.first} / kChunk * 2] = low;
    extremes[std::size_t{chunk.first} / kChunk * 2 + 1] = high;
  });
  const auto [low, high] = std::ranges::minmax(extremes);
  return {low, high};
}

// Sets a flag that other threads may be setting too.
void raise(bool& flag, bool wanted) {
  const std::atomic_ref<bool> shared(flag);
  if (wanted && !shared.load(std::memory_order_relaxed))
    shared.store(true, std::memory_order_relaxed);
}

}  // namespace

ListBuilder::ListBuilder(const Settings& settings, Job& job)
    : job_(job), scale_(double(kGrid * settings.antialias)) {
  job.limits().check_picture(settings.width, settings.height);
  list_.width = settings.width * settings.antialias;
  list_.height = settings.height * settings.antialias;
  list_.antialias = settings.antialias;
  list_.sampling = Sampling(settings.sample, settings.ties);
  list_.background = settings.background;
}

// Growing copies the buffer and touches fresh memory, so it aims at what the whole scene will take.
template <class T>
void ListBuilder::make_room(Buffer<T>& buffer, std::size_t more) {
  constexpr double kBoldestStep = 8;
  if (buffer.size() + more <= buffer.capacity()) return;
  const double step = progress_ > 0 ? std::min(1.1 / progress_, kBoldestStep) : 0;
  const auto expected =
      std::min(std::size_t(step * double(buffer.size())), std::size_t(job_.limits().vertices));
  const std::size_t capacity =
      std::max({buffer.size() + more, buffer.capacity() * 3 / 2, expected});
  job_.reserve(std::int64_t((capacity - buffer.capacity()) * sizeof(T)));
  buffer.reserve(capacity);
}

void ListBuilder::reserve(std::size_t vertices, std::size_t corners, std::size_t items) {
  job_.limits().check_vertices(std::int64_t(list_.vertices.size() + vertices));
  make_room(list_.vertices, vertices);
  make_room(list_.corners, corners);
  make_room(list_.items, items);
}

void ListBuilder::refuse(double coordinate) const {
  if (list_.antialias > 1) {
    reject("the screen coordinate {0}, times {1} samples to a pixel, is outside -{2}..{2}",
           coordinate, list_.antialias, kMaxCoordinate);
  }
  reject("the screen coordinate {0} is outside -{1}..{1}", coordinate, kMaxCoordinate);
}

bool ListBuilder::snap_all(std::span<const Vec2> points, FixedPoint* snapped) const {
  constexpr Fixed kLimit = kMaxCoordinate * kGrid;
  using Bits = std::uint64_t __attribute__((vector_size(16)));
  const double scale = scale_;
  // What is too large to be rounded, or no number, has bits that are far out of range too.
  Bits room{};
#pragma GCC unroll 2
  for (const Vec2& point : points) {
    const auto bits = std::bit_cast<Bits>(DoublePair{point.x, point.y} * scale + kRounder) -
                      std::bit_cast<std::uint64_t>(kRounder);
    room |= (kLimit + bits) | (kLimit - bits);
    *snapped++ = std::bit_cast<FixedPoint>(bits);
  }
  return (room[0] | room[1]) >> 63 == 0;
}

bool ListBuilder::add_corners(std::span<const Vec2> points) {
  const std::size_t first = list_.vertices.size();
  list_.vertices.resize(first + points.size());
  if (!snap_all(points, list_.vertices.data() + first)) {
    list_.vertices.resize(first);
    return false;
  }
  list_.corners.resize(list_.corners.size() + points.size());
  Corner* const corners = list_.corners.data() + list_.corners.size() - points.size();
  for (std::size_t i = 0; i < points.size(); ++i) corners[i] = {std::uint32_t(first + i), false};
  return true;
}

void ListBuilder::complete_depths() {
  complete(list_.z, list_.vertices.size(), 0.0);
  complete(list_.inverse_w, list_.vertices.size(), 1.0);
}

const Item& ListBuilder::end_item(const ItemStyle& style) {
  job_.check_at(list_.items.size());
  complete_depths();
  Item& item = list_.items.emplace_back();
  start_item(style, item);
  item.first_corner = std::uint32_t(item_);
  item.corner_count = std::uint32_t(list_.corners.size() - item_);
  complete_items({&item, 1});
  item_ = list_.corners.size();
  return item;
}

void ListBuilder::complete_items(std::span<Item> items) {
  const Corner* const corners = list_.corners.data();
  for (auto item = items.begin(); item != items.end();) {
    const ItemKind kind = item->kind;
    Describer describer(list_, kind);
    for (; item != items.end() && item->kind == kind; ++item) {
      describer.describe(*item, {corners + item->first_corner, item->corner_count});
    }
    add_summary(describer.summary());
  }
}

void ListBuilder::add_summary(Describer::Summary summary) {
  raise(list_.leaves_canvas, summary.leaves_canvas());
  raise(list_.shaded, summary.shaded);
  raise(list_.sloped, summary.sloped);
  raise(list_.level, summary.level);
  raise(list_.perspective, summary.perspective);
  raise(list_.translucent, summary.translucent);
}

template <class T>
void ListBuilder::extend(Buffer<T>& plane, std::size_t first, bool written, const T& absent) {
  if (plane.empty() && !written) return;
  make_room(plane, list_.vertices.capacity() - plane.size());
  plane.resize(written ? first : list_.vertices.size(), absent);
  plane.resize(list_.vertices.size());
}

std::uint32_t ListBuilder::add_vertices(std::size_t count, VertexPlanes planes) {
  const std::size_t first = list_.vertices.size();
  reserve(count, 0, 0);
  list_.vertices.resize(first + count);
  extend(list_.z, first, planes.z, 0.0);
  extend(list_.inverse_w, first, planes.inverse_w, 1.0);
  extend(list_.colors, first, planes.colors, kWhite);
  return std::uint32_t(first);
}

VertexBlock ListBuilder::vertices_from(std::uint32_t first) {
  const auto from = [first](auto& plane) { return plane.empty() ? nullptr : plane.data() + first; };
  return {from(list_.vertices), from(list_.z), from(list_.inverse_w), from(list_.colors), scale_};
}

void ListBuilder::remove_vertices_from(std::uint32_t first) {
  const auto cut = [first](auto& plane) {
    plane.resize(std::min<std::size_t>(plane.size(), first));
  };
  cut(list_.vertices);
  cut(list_.z);
  cut(list_.inverse_w);
  cut(list_.colors);
}

ItemBlock ListBuilder::add_items(std::size_t items, std::size_t corners) {
  complete_depths();
  reserve(0, corners, items);
  const ItemBlock block{list_.items.data() + list_.items.size(), list_.corners.data() + item_,
                        std::uint32_t(item_)};
  list_.items.resize(list_.items.size() + items);
  list_.corners.resize(item_ + corners);
  item_ = contour_ = list_.corners.size();
  return block;
}

Item ListBuilder::take_last_item() {
  const Item item = list_.items.back();
  list_.items.pop_back();
  return item;
}

DisplayList ListBuilder::finish(std::uint32_t shape_count, Visibility visibility) && {
  complete_depths();
  complete(list_.colors, list_.vertices.size(), kWhite);
  if (!list_.z.empty()) std::tie(list_.z_min, list_.z_max) = range_of(list_.z, job_);
  list_.shape_count = shape_count;
  list_.visibility = visibility;
  return std::move(list_);
}

}  // namespace pgon
