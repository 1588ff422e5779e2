#include "engine/judge/textbook/polygons.h"

#include <algorithm>

#include "engine/scene/prefetch.h"

namespace pgon::textbook {
namespace {

using Keep = ShapeSwitches::Keep;
using Permute = ShapeSwitches::Permute;
using Rebuild = ShapeSwitches::Rebuild;

Extent extent_of(std::span<const Vertex> vertices) {
  const auto [left, right] =
      std::ranges::minmax(vertices, {}, [](const Vertex& vertex) { return vertex.at.x; });
  const auto [top, bottom] =
      std::ranges::minmax(vertices, {}, [](const Vertex& vertex) { return vertex.at.y; });
  return {{left.at.x, top.at.y}, {right.at.x, bottom.at.y}};
}

Int128 doubled_area(const Polygon& polygon) {
  Int128 area = 0;
  polygon.for_each_contour([&](std::span<const Vertex> contour) {
    FixedPoint from = contour.back().at;
    for (const Vertex& vertex : contour) {
      area += Int128{from.x} * vertex.at.y - Int128{from.y} * vertex.at.x;
      from = vertex.at;
    }
  });
  return area;
}

// The mean of `value` over the vertices that `pick` names.
template <class Value>
double picked(std::span<const Vertex> vertices, Pick pick, const Value& value) {
  if (pick != Pick::mean) vertices = pick == Pick::first ? vertices.first(1) : vertices.last(1);
  double sum = 0;
  for (const Vertex& vertex : vertices) sum += value(vertex);
  return sum / double(vertices.size());
}

void permute_colors(std::span<Vertex> vertices, Permute permute) {
  if (permute == Permute::none) return;
  const std::size_t count = vertices.size();
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t other = permute == Permute::forward    ? i + 1
                              : permute == Permute::backward ? i + count - 1
                              : permute == Permute::reversed ? count - 1 - i
                                                             : count - i;
    vertices[i].color_source = vertices[other % count].source;
  }
}

class Reader {
 public:
  Reader(const Model& model, const Switches& switches, Region& region, Job& job,
         const std::function<void(const Polygon&)>& visit)
      : model_(model),
        list_(*model.list()),
        switches_(switches),
        shapes_(switches.shapes),
        region_(region),
        job_(job),
        visit_(visit) {}

  void run() {
    const Region::Contents& near = region_.contents(switches_, job_);
    const std::size_t count = near.items.size();
    for (std::size_t step = 0; step < count; ++step) {
      job_.check_at(step);
      if (!shapes_.reverse_order) prefetch_ahead(list_, near.items, step);
      const std::uint32_t index = near.items[shapes_.reverse_order ? count - 1 - step : step];
      const Item& item = list_.items[index];
      if (item.kind != ItemKind::polygon || !is_reached(item, list_, shapes_)) continue;
      const auto trimmed = needs_whole_outlines() ? near.outlines.end() : near.outlines.find(index);
      read(trimmed != near.outlines.end() ? trimmed->second : list_.corners_of(item));
      if (polygon_.vertices.empty()) continue;
      if (shapes_.keep == Keep::positive_area && doubled_area(polygon_) < 0) continue;
      if (shapes_.keep == Keep::negative_area && doubled_area(polygon_) > 0) continue;
      choose_paint(item);
      rebuild();
    }
  }

 private:
  bool needs_whole_outlines() const {
    return shapes_.rebuild != Rebuild::none || shapes_.keep == Keep::positive_area ||
           shapes_.keep == Keep::negative_area || shapes_.color == Pick::mean ||
           shapes_.depth == Pick::mean || shapes_.permute != Permute::none;
  }

  void read(std::span<const Corner> outline) {
    const bool stale = shapes_.rebuild == Rebuild::stale;
    if (!stale) polygon_.vertices.clear();
    polygon_.contour_ends.clear();
    const std::size_t kept = polygon_.vertices.size();
    for (const Corner corner : outline) {
      const std::uint32_t vertex = corner.vertex();
      const auto size = std::uint32_t(polygon_.vertices.size());
      if (!corner.ends_contour()) {
        polygon_.vertices.push_back(
            {moved(list_.vertices[vertex], switches_, list_), vertex, vertex});
      } else if (size > (polygon_.contour_ends.empty() ? 0 : polygon_.contour_ends.back())) {
        polygon_.contour_ends.push_back(size);
      }
    }
    if (stale) {
      polygon_.contour_ends = {std::uint32_t(polygon_.vertices.size())};
      stale_vertices_ += std::int64_t(kept);
      job_.limits().check_vertices(stale_vertices_);
    }
  }

  void choose_paint(const Item& item) {
    const std::span<Vertex> vertices = polygon_.vertices;
    Paint& paint = polygon_.paint;
    // Stale vertices bring their own depths.
    const bool sloped = item.sloped || shapes_.rebuild == Rebuild::stale;
    paint = {&item, item.color, list_.depth_of(vertices[0].source), item.shaded,
             sloped && model_.uses_depth()};
    if (item.shaded) permute_colors(vertices, shapes_.permute);
    if (item.shaded && shapes_.color != Pick::none) {
      const auto mean = [&](float Color::* channel) {
        return float(picked(vertices, shapes_.color, [&](const Vertex& vertex) {
          return list_.colors[vertex.color_source].*channel;
        }));
      };
      paint.color = {mean(&Color::r), mean(&Color::g), mean(&Color::b), mean(&Color::a)};
      paint.shaded = false;
    }
    if (const std::optional<Color> own =
            shapes_.shape_color ? model_.own_color(item) : std::nullopt) {
      paint.color = *own;
      paint.shaded = false;
    }
    if (shapes_.depth != Pick::none) {
      paint.z = picked(vertices, shapes_.depth,
                       [&](const Vertex& vertex) { return list_.depth_of(vertex.source); });
      paint.sloped = false;
    }
  }

  void rebuild() {
    if (shapes_.rebuild == Rebuild::none || shapes_.rebuild == Rebuild::stale) {
      emit(polygon_);
    } else if (shapes_.rebuild == Rebuild::fan) {
      polygon_.for_each_contour([&](std::span<const Vertex> contour) {
        for (std::size_t i = 2; i < contour.size(); ++i) {
          emit_part({contour[0], contour[i - 1], contour[i]}, polygon_.paint);
        }
      });
    } else {
      emit_box();
    }
  }

  void emit_box() {
    auto [low, high] = extent_of(polygon_.vertices);
    if (shapes_.rebuild != Rebuild::box) {
      const Fixed past = shapes_.rebuild == Rebuild::pixel_box ? kGrid : 2 * kGrid - 1;
      low = {snapped(low.x, Snap::down), snapped(low.y, Snap::down)};
      high = {snapped(high.x + past, Snap::down), snapped(high.y + past, Snap::down)};
    }
    Paint paint = polygon_.paint;
    paint.shaded = paint.sloped = false;
    emit_part({{low}, {{high.x, low.y}}, {high}, {{low.x, high.y}}}, paint);
  }

  void emit_part(std::initializer_list<Vertex> vertices, const Paint& paint) {
    part_.paint = paint;
    part_.vertices = vertices;
    part_.contour_ends = {std::uint32_t(vertices.size())};
    emit(part_);
  }

  void emit(const Polygon& polygon) {
    visit_(polygon);
    if (!shapes_.wrap) return;
    const Extent extent = extent_of(polygon.vertices);
    const Fixed width = list_.width * kGrid;
    const Fixed first = std::max<Fixed>(floor_div(extent.low.x, width), -kMaxWraps);
    const Fixed last = std::min<Fixed>(floor_div(extent.high.x + 2 * kGrid, width), kMaxWraps);
    for (Fixed turn = first; turn <= last; ++turn) {
      if (turn == 0) continue;
      Polygon wrapped = polygon;
      wrapped.rows = {int(turn), list_.height + int(turn)};
      for (Vertex& vertex : wrapped.vertices) {
        vertex.at = {vertex.at.x - turn * width, vertex.at.y + turn * kGrid};
      }
      visit_(wrapped);
    }
  }

  const Model& model_;
  const DisplayList& list_;
  const Switches& switches_;
  const ShapeSwitches& shapes_;
  Region& region_;
  Job& job_;
  const std::function<void(const Polygon&)>& visit_;
  Polygon polygon_;
  Polygon part_;
  std::int64_t stale_vertices_ = 0;
};

}  // namespace

bool is_reached(const Item& item, const DisplayList& list, const ShapeSwitches& switches) {
  if (switches.keep == Keep::first) return item.shape == 0;
  return switches.keep != Keep::last || item.shape + 1 == list.shape_count;
}

void for_each_polygon(const Model& model, const Switches& switches, Region& region, Job& job,
                      const std::function<void(const Polygon&)>& visit) {
  if (!switches.blank) Reader(model, switches, region, job, visit).run();
}

}  // namespace pgon::textbook
