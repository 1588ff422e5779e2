#include "engine/geometry/list_builder.h"

#include <algorithm>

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

template <class T>
bool varies(const Buffer<T>& plane, std::span<const Corner> outline) {
  if (plane.empty()) return false;
  const T& first = plane[outline[0].vertex()];
  for (const Corner corner : outline.subspan(1)) {
    if (plane[corner.vertex()] != first) return true;
  }
  return false;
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

const Item& ListBuilder::end_item(const ItemStyle& style) {
  job_.check_at(list_.items.size());
  const std::span<const Corner> outline = std::span(list_.corners).subspan(item_);
  Item item{.bounds = {},
            .first_corner = std::uint32_t(item_),
            .corner_count = std::uint32_t(outline.size()),
            .shape = style.shape,
            .detail = style.detail,
            .color = style.color,
            .kind = style.kind,
            .fill_rule = style.fill_rule,
            .curved = style.curved};
  if (!outline.empty()) {
    item.bounds = bounds_of(outline, list_.margin_of(style.kind));
    classify(item, outline, style.vertex_colors);
  }
  item.pixel = to_pixel(item.color);
  item_ = list_.corners.size();
  return list_.items.emplace_back(item);
}

inline Box ListBuilder::bounds_of(std::span<const Corner> outline, Fixed margin) {
  FixedPoint low = list_.vertices[outline[0].vertex()];
  FixedPoint high = low;
  for (const Corner corner : outline.subspan(1)) {
    const FixedPoint point = list_.vertices[corner.vertex()];
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  list_.leaves_canvas |=
      (low.x | low.y | (list_.width * kGrid - high.x) | (list_.height * kGrid - high.y)) < 0;
  low = {low.x - margin, low.y - margin};
  high = {high.x + margin, high.y + margin};
  const Sampling& sampling = list_.sampling;
  return {
      intersect({sampling.first_column(low.x), sampling.first_column(high.x)}, {0, list_.width}),
      intersect({sampling.first_row(low.y), sampling.first_row(high.y)}, {0, list_.height})};
}

inline void ListBuilder::classify(Item& item, std::span<const Corner> outline, bool vertex_colors) {
  complete(list_.z, list_.vertices.size(), 0.0);
  complete(list_.inverse_w, list_.vertices.size(), 1.0);
  bool shaded = false;
  bool translucent = false;
  if (vertex_colors) {
    item.color = list_.colors[outline[0].vertex()];
    shaded = varies(list_.colors, outline);
    for (const Corner corner : outline) translucent |= list_.colors[corner.vertex()].a < 1;
  } else {
    translucent = item.color.a < 1;
  }
  const bool sloped = varies(list_.z, outline);
  const bool perspective = shaded && varies(list_.inverse_w, outline);
  item.shaded = shaded;
  item.sloped = sloped;
  item.perspective = perspective;
  item.translucent = translucent;
  list_.shaded |= shaded;
  list_.sloped |= sloped;
  list_.perspective |= perspective;
  list_.translucent |= translucent;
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
