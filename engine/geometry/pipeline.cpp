#include "engine/geometry/pipeline.h"

#include <cmath>

namespace pgon {

Pipeline::Pipeline(const Scene& /*scene*/, const Settings& settings, ListBuilder& builder, Job& job)
    : settings_(settings), builder_(builder), job_(job) {}

Matrix Pipeline::to_screen(const Instance& instance) const {
  return instance.model;
}

void Pipeline::admit(std::int64_t points) {
  job_.limits().check_vertices(std::ssize(builder_.list().vertices) + points);
  job_.reserve(points * 64);
}

void Pipeline::draw_polygon(const Instance& instance, const Figure& figure) {
  const std::uint32_t first = add_points(instance, figure);
  figure.for_each_contour([&](Range corners) { add_contour(figure, corners, first); });
  end_face(instance, figure);
}

void Pipeline::draw_faces(const Instance& instance, const Figure& figure) {
  const std::uint32_t first = add_points(instance, figure);
  figure.for_each_contour([&](Range corners) {
    add_contour(figure, corners, first);
    end_face(instance, figure);
  });
}

std::uint32_t Pipeline::add_points(const Instance& instance, const Figure& figure) {
  const auto first = std::uint32_t(builder_.list().vertices.size());
  for (std::size_t i = 0; i < figure.points.size(); ++i) {
    const auto [x, y, z, w] = instance.model * figure.points[i];
    builder_.add_vertex(x / w, y / w);
    if (z != 0) builder_.set_depth(z / w);
    if (w != 1) builder_.set_inverse_w(1 / w);
    if (!figure.colors.empty()) builder_.set_color(instance.faded(figure.colors[i]));
  }
  return first;
}

void Pipeline::add_contour(const Figure& figure, Range corners, std::uint32_t first_vertex) {
  for (std::uint32_t i = 0; i < corners.count; ++i) {
    builder_.add_corner(first_vertex + figure.point_at(corners.first + i));
  }
  builder_.close_contour();
}

void Pipeline::end_face(const Instance& instance, const Figure& figure) {
  builder_.end_item(
      {instance.index, instance.faded(instance.color), !figure.colors.empty(), instance.fill_rule});
}

}  // namespace pgon
