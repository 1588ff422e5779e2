#include "engine/geometry/list_builder.h"

#include <algorithm>
#include <atomic>

#include "engine/core/error.h"

namespace pgon {
namespace {

template <class T>
void make_room(Buffer<T>& buffer, std::size_t more, const Job& job) {
  if (buffer.size() + more <= buffer.capacity()) return;
  const std::size_t capacity = std::max(buffer.size() + more, buffer.capacity() * 3 / 2);
  job.reserve(std::int64_t((capacity - buffer.capacity()) * sizeof(T)));
  buffer.reserve(capacity);
}

// Gives every vertex a value, if any has one.
template <class T>
void complete(Buffer<T>& plane, std::size_t vertices, const T& absent) {
  if (!plane.empty() && plane.size() < vertices) plane.resize(vertices, absent);
}

template <class T, std::size_t Count>
[[gnu::always_inline]] inline bool varies(const Buffer<T>& plane,
                                          std::span<const Corner, Count> outline) {
  if (plane.empty()) return false;
  const T& first = plane[outline[0].vertex()];
  for (const Corner corner : outline.subspan(1)) {
    if (plane[corner.vertex()] != first) return true;
  }
  return false;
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

void ListBuilder::reserve(std::size_t vertices, std::size_t corners, std::size_t items) {
  job_.limits().check_vertices(std::int64_t(list_.vertices.size() + vertices));
  make_room(list_.vertices, vertices, job_);
  make_room(list_.corners, corners, job_);
  make_room(list_.items, items, job_);
}

void ListBuilder::refuse(double coordinate) const {
  if (list_.antialias > 1) {
    reject("the screen coordinate {0}, times antialias={1}, is outside -{2}..{2}", coordinate,
           list_.antialias, kMaxCoordinate);
  }
  reject("the screen coordinate {0} is outside -{1}..{1}", coordinate, kMaxCoordinate);
}

bool ListBuilder::snap_all(std::span<const Vec2> points, FixedPoint* snapped) const {
  const double scale = scale_;
  Vec2 farthest{0, 0};
  for (const Vec2 point : points) {
    farthest = {std::max(farthest.x, std::abs(point.x)), std::max(farthest.y, std::abs(point.y))};
    *snapped++ = {nearest(point.x * scale), nearest(point.y * scale)};
  }
  return fits(farthest.x) && fits(farthest.y);
}

// Sets what follows from the item's vertices, and tells whether one is outside the canvas.
// `outline` need not repeat a vertex.
template <std::size_t Count>
[[gnu::always_inline]] inline bool ListBuilder::describe(
    Item& item, std::span<const Corner, Count> outline) const {
  FixedPoint low = list_.vertices[outline[0].vertex()];
  FixedPoint high = low;
#pragma GCC unroll 2
  for (const Corner corner : outline.subspan(1)) {
    const FixedPoint point = list_.vertices[corner.vertex()];
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  const Fixed margin = list_.margin_of(item.kind);
  const Sampling sampling = list_.sampling;
  const Box canvas{{0, list_.width}, {0, list_.height}};
  item.bounds = {
      intersect({sampling.first_column(low.x - margin), sampling.first_column(high.x + margin)},
                canvas.columns),
      intersect({sampling.first_row(low.y - margin), sampling.first_row(high.y + margin)},
                canvas.rows)};

  Color color = item.color;
  float least_alpha = color.a;
  bool shaded = false;
  if (item.shaded) {
    color = list_.colors[outline[0].vertex()];
    shaded = varies(list_.colors, outline);
    least_alpha = color.a;
    for (const Corner corner : outline.subspan(1)) {
      least_alpha = std::min(least_alpha, list_.colors[corner.vertex()].a);
    }
  }
  const bool sloped = varies(list_.z, outline);
  const bool perspective = shaded && varies(list_.inverse_w, outline);
  item.color = color;
  item.pixel = to_pixel(color);
  item.shaded = shaded;
  item.sloped = sloped;
  item.perspective = perspective;
  item.translucent = least_alpha < 1;
  return (low.x | low.y | (canvas.columns.end * kGrid - high.x) |
          (canvas.rows.end * kGrid - high.y)) < 0;
}

[[gnu::always_inline]] inline bool ListBuilder::describe(Item& item) const {
  const std::span<const Corner> outline = list_.corners_of(item);
  if (outline.size() == 4 && outline[3].vertex() == outline[0].vertex()) {
    return describe(item, outline.first<3>());
  }
  if (!outline.empty()) return describe(item, outline);
  item.pixel = to_pixel(item.color);
  item.shaded = false;
  return false;
}

const Item& ListBuilder::end_item(const ItemStyle& style) {
  job_.check_at(list_.items.size());
  complete(list_.z, list_.vertices.size(), 0.0);
  complete(list_.inverse_w, list_.vertices.size(), 1.0);
  Item item;
  start_item(style, item);
  item.first_corner = std::uint32_t(item_);
  item.corner_count = std::uint32_t(list_.corners.size() - item_);
  list_.leaves_canvas |= describe(item);
  list_.shaded |= item.shaded;
  list_.sloped |= item.sloped;
  list_.perspective |= item.perspective;
  list_.translucent |= item.translucent;
  item_ = list_.corners.size();
  return list_.items.emplace_back(item);
}

void ListBuilder::complete_items(std::span<Item> items) {
  bool leaves_canvas = false;
  bool shaded = false;
  bool sloped = false;
  bool perspective = false;
  bool translucent = false;
  for (Item& item : items) {
    leaves_canvas |= describe(item);
    shaded |= item.shaded;
    sloped |= item.sloped;
    perspective |= item.perspective;
    translucent |= item.translucent;
  }
  raise(list_.leaves_canvas, leaves_canvas);
  raise(list_.shaded, shaded);
  raise(list_.sloped, sloped);
  raise(list_.perspective, perspective);
  raise(list_.translucent, translucent);
}

template <class T>
void ListBuilder::extend(Buffer<T>& plane, std::size_t first, bool written, const T& absent) {
  if (plane.empty() && !written) return;
  make_room(plane, list_.vertices.capacity() - plane.size(), job_);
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
  complete(list_.z, list_.vertices.size(), 0.0);
  complete(list_.inverse_w, list_.vertices.size(), 1.0);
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
  complete(list_.z, list_.vertices.size(), 0.0);
  complete(list_.inverse_w, list_.vertices.size(), 1.0);
  complete(list_.colors, list_.vertices.size(), kWhite);
  if (!list_.z.empty()) {
    double low = list_.z[0];
    double high = low;
    for (const double z : list_.z) {
      low = std::min(low, z);
      high = std::max(high, z);
    }
    list_.z_min = low;
    list_.z_max = high;
  }
  list_.shape_count = shape_count;
  list_.visibility = visibility;
  return std::move(list_);
}

}  // namespace pgon
