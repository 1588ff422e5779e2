#include "engine/geometry/plain_polygons.h"

#include <atomic>

#include "engine/core/chunks.h"
#include "engine/core/error.h"
#include "engine/geometry/projection.h"

namespace pgon {
namespace {

// Where some shapes begin, in the scene and among the run's corners.
struct Mark {
  std::uint32_t shape, point, corner;
};

// Corners for `count` vertices in a row.
[[gnu::always_inline]] inline void write_corners(std::uint32_t vertex, std::uint32_t count,
                                                 Corner* corners) {
  std::uint32_t i = 0;
  for (; i + 4 <= count; i += 4) {
    for (std::uint32_t k = 0; k < 4; ++k) (corners + i)[k] = {vertex + i + k, false};
  }
  for (; i < count; ++i) corners[i] = {vertex + i, false};
}

// Consecutive plain polygons and polylines, whose points are consecutive too.
class Run {
 public:
  Run(const Scene& scene, Range shapes, const View& view) : scene_(scene), view_(view) {
    Mark next{shapes.first, scene.shapes[shapes.first].points.first, 0};
    marks_.push_back(next);
    for (const Shape& shape : shapes.of(scene.shapes)) {
      if (!is_plain(scene, shape) || shape.points.first != next.point) break;
      const bool own_chunk = is_long_outline(shape) && next.shape > marks_.back().shape;
      if (own_chunk || next.corner - marks_.back().corner > kChunk) marks_.push_back(next);
      colored_ |= shape.first_color != kNone;
      ++next.shape;
      next.point += shape.points.count;
      for_each_contour(shape,
                       [&](std::uint32_t size) { next.corner += edge_count(shape, size) + 1; });
    }
    marks_.push_back(next);
  }

  std::uint32_t end() const { return marks_.back().shape; }

  void add_to(ListBuilder& builder, FillRule fill_rule, const Job& job) {
    const Mark first = marks_.front();
    const Mark last = marks_.back();
    const bool has_w = scene_.w.size() > first.point;
    first_vertex_ = builder.add_vertices(last.point - first.point,
                                         {has_w || scene_.z.size() > first.point, has_w, colored_});
    const ItemBlock block = builder.add_items(last.shape - first.shape, last.corner);

    std::atomic<bool> faulty = false;
    const auto add_chunk = [&](int chunk, int /*slot*/) {
      if (is_long_outline(scene_.shapes[marks_[chunk].shape])) {
        if (!add_long_outline(marks_[chunk], fill_rule, block, builder, job)) faulty = true;
        return;
      }
      if (!place_points(marks_[chunk].point, marks_[chunk + 1].point, builder)) faulty = true;
      if (!faulty) make_items(marks_[chunk], marks_[chunk + 1], fill_rule, block, builder);
    };
    if (marks_.size() == 2) {
      job.check_at(first.shape);
      add_chunk(0, 0);
    } else {
      job.parallel_for(int(marks_.size()) - 1, add_chunk);
    }
    if (faulty) refuse_first_fault(builder);
  }

 private:
  // Any other contour ends by repeating its first vertex.
  static bool is_open_line(const Shape& shape) {
    return shape.type == ShapeType::polyline && !shape.closed && shape.points.count > 1;
  }

  static std::uint32_t edge_count(const Shape& shape, std::uint32_t points) {
    return is_open_line(shape) ? points - 1 : points;
  }

  // Of a contour of so many points from `vertex` on.
  static Corner last_corner(const Shape& shape, std::uint32_t vertex, std::uint32_t points) {
    return {is_open_line(shape) ? vertex + points - 1 : vertex, true};
  }

  // One flat contour of one colour, with so many points that threads should share them.
  bool is_long_outline(const Shape& shape) const {
    return shape.points.count > 4 * kChunk && shape.contours.count <= 1 &&
           shape.first_color == kNone && scene_.z.empty() && scene_.w.empty();
  }

  // Leaves out those without points.
  template <class Visit>
  void for_each_contour(const Shape& shape, const Visit& visit) const {
    if (shape.contours.count == 0 && shape.points.count > 0) return visit(shape.points.count);
    for (const std::uint32_t size : shape.contours.of(scene_.contour_sizes)) {
      if (size > 0) visit(size);
    }
  }

  std::uint32_t vertex_of(std::uint32_t point) const {
    return first_vertex_ + (point - marks_.front().point);
  }

  // False if a point cannot be placed.
  bool place_points(std::uint32_t first, std::uint32_t last, ListBuilder& builder) const {
    const Points points = scene_.points({first, last - first});
    const VertexBlock vertices = builder.vertices_from(vertex_of(first));
    if (vertices.z != nullptr) {
      std::fill(std::ranges::copy(points.z, vertices.z).out, vertices.z + points.size(), 0);
    }
    if (vertices.inverse_w != nullptr) std::fill_n(vertices.inverse_w, points.size(), 1);
    for (std::size_t i = 0; i < points.w.size(); ++i) {
      if (!is_computable(points[i], view_) || !project_into(points[i], view_, builder, vertices, i))
        return false;
    }
    return builder.snap_all(points.xy.subspan(points.w.size()),
                            vertices.positions + points.w.size());
  }

  ItemStyle style_of(std::uint32_t index, FillRule fill_rule) const {
    const Shape& shape = scene_.shapes[index];
    return {index, faded(shape.color.value_or(kWhite), shape.opacity), shape.first_color != kNone,
            shape.fill_rule.value_or(fill_rule),
            shape.type == ShapeType::polyline ? ItemKind::line : ItemKind::polygon};
  }

  // Each piece is described as an item while it is in cache, and only their bounds differ. False if
  // a point cannot be placed.
  bool add_long_outline(Mark at, FillRule fill_rule, const ItemBlock& block, ListBuilder& builder,
                        const Job& job) const {
    const Shape& shape = scene_.shapes[at.shape];
    const std::uint32_t vertex = vertex_of(at.point);
    Corner* const corners = block.corners + at.corner;
    if (colored_) copy_colors(shape, builder.vertices_from(vertex).colors);
    Buffer<Item> pieces(chunk_count(shape.points.count));
    std::atomic<bool> placed = true;
    for_each_chunk(job, shape.points.count, [&](Range some) {
      if (!place_points(at.point + some.first, at.point + some.end(), builder)) placed = false;
      if (!placed) return;
      write_corners(vertex + some.first, some.count, corners + some.first);
      Item& piece = pieces[some.first / kChunk];
      ListBuilder::start_item(style_of(at.shape, fill_rule), piece);
      piece.first_corner = block.first_corner + at.corner + some.first;
      piece.corner_count = some.count;
      builder.complete_items({&piece, 1});
    });
    if (!placed) return false;
    Item& item = block.items[at.shape - marks_.front().shape] = pieces[0];
    for (const Item& piece : pieces) item.bounds = hull(item.bounds, piece.bounds);
    const std::uint32_t edges = edge_count(shape, shape.points.count);
    corners[edges] = last_corner(shape, vertex, shape.points.count);
    item.corner_count = edges + 1;
    return true;
  }

  void make_items(Mark first, Mark last, FillRule fill_rule, const ItemBlock& block,
                  ListBuilder& builder) const {
    Color* const colors = builder.vertices_from(0).colors;
    Item* const items = block.items + (first.shape - marks_.front().shape);
    Item* item = items;
    Corner* corner = block.corners + first.corner;
    std::uint32_t vertex = vertex_of(first.point);
    for (std::uint32_t index = first.shape; index < last.shape; ++index, ++item) {
      const Shape& shape = scene_.shapes[index];
      if (colored_) copy_colors(shape, colors + vertex);
      ListBuilder::start_item(style_of(index, fill_rule), *item);
      const Corner* const outline = corner;
      for_each_contour(shape, [&](std::uint32_t size) {
        const std::uint32_t edges = edge_count(shape, size);
        write_corners(vertex, edges, corner);
        corner += edges;
        *corner++ = last_corner(shape, vertex, size);
        vertex += size;
      });
      item->first_corner = block.first_corner + std::uint32_t(outline - block.corners);
      item->corner_count = std::uint32_t(corner - outline);
    }
    builder.complete_items({items, item});
  }

  void copy_colors(const Shape& shape, Color* to) const {
    if (shape.first_color == kNone) return void(std::fill_n(to, shape.points.count, kWhite));
    const Color* const from = scene_.colors.data() + shape.first_color;
    const float opacity = shape.opacity;
    for (std::uint32_t i = 0; i < shape.points.count; ++i) to[i] = faded(from[i], opacity);
  }

  // Threads meet faults in any order, so the one to report is looked for again.
  void refuse_first_fault(const ListBuilder& builder) const {
    for (std::uint32_t index = marks_.front().shape; index < end(); ++index) {
      const Points points = scene_.points(scene_.shapes[index].points);
      for (std::uint32_t i = 0; i < points.size(); ++i) {
        try {
          if (!is_computable(points[i], view_)) reject_point(points[i], view_);
          const ScreenVertex at = project(points[i], view_);
          builder.snap(at.x);
          builder.snap(at.y);
        } catch (Error& error) {
          error.place.shape = index;
          error.place.point = i;
          throw;
        }
      }
    }
  }

  const Scene& scene_;
  const View& view_;
  std::vector<Mark> marks_;  // where each chunk begins, and the end
  bool colored_ = false;
  std::uint32_t first_vertex_ = 0;
};

}  // namespace

std::uint32_t add_plain_polygons(const Scene& scene, Range shapes, FillRule fill_rule,
                                 const View& view, ListBuilder& builder, const Job& job) {
  Run run(scene, shapes, view);
  run.add_to(builder, fill_rule, job);
  return run.end();
}

}  // namespace pgon
