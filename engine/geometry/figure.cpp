#include "engine/geometry/figure.h"

namespace pgon {

Figure figure_of(const Scene& scene, const Shape& shape) {
  Figure figure{.points = scene.points(shape.points),
                .sizes = shape.contours.of(scene.contour_sizes)};
  if (shape.first_color != kNone) {
    figure.colors = Range{shape.first_color, shape.points.count}.of(scene.colors);
  }
  if (shape.type != ShapeType::mesh) return figure;

  const ShapeDetails& details = scene.details_of(shape);
  figure.corners = details.corners.of(scene.indices);
  figure.normals = details.normals.of(scene.normals);
  figure.corner_normals = details.corner_normals.of(scene.indices);
  if (!figure.normals.empty()) figure.normal_source = Normals::given;
  return figure;
}

}  // namespace pgon
