#include "engine/scene/scene.h"

#include <iterator>

namespace pgon {

void Scene::append(Scene&& more, double growth) {
  const auto shift = [](std::uint32_t& index, const auto& array) {
    if (index != kNone) index += std::uint32_t(array.size());
  };
  for (std::vector<Shape>* const list : {&more.shapes, &more.members}) {
    for (Shape& shape : *list) {
      shift(shape.points.first, xy);
      shift(shape.contours.first, contour_sizes);
      shift(shape.first_color, colors);
      shift(shape.details, details);
    }
  }
  for (ShapeDetails& own : more.details) {
    shift(own.transform, transforms);
    shift(own.pattern, patterns);
    shift(own.members.first, members);
    shift(own.corners.first, indices);
    shift(own.normals.first, normals);
    shift(own.corner_normals.first, indices);
  }
  if (!more.z.empty()) z.resize(xy.size(), 0);
  if (!more.w.empty()) w.resize(xy.size(), 1);
  const auto join = [&]<class Array>(Array& to, Array& from) {
    const std::size_t size = to.size() + from.size();
    if (size > to.capacity()) to.reserve(std::size_t(double(size) * growth));
    to.resize(size);
    std::ranges::move(from, to.end() - std::ssize(from));
  };
  join(xy, more.xy);
  join(z, more.z);
  join(w, more.w);
  join(shapes, more.shapes);
  join(members, more.members);
  join(colors, more.colors);
  join(contour_sizes, more.contour_sizes);
  join(indices, more.indices);
  join(normals, more.normals);
  join(details, more.details);
  join(transforms, more.transforms);
  join(patterns, more.patterns);
}

}  // namespace pgon
