#pragma once

#include <cstdint>
#include <span>

#include "engine/scene/scene.h"

namespace pgon {

// Where the normals for Gouraud shading come from.
enum class Normals : std::uint8_t {
  averaged,  // over the faces around each point
  faceted,   // each face keeps its own
  derived,   // Figure::normals, which point out of the front faces
  given,     // Figure::normals, used whichever side of a face shows
};

// What the pipeline takes: points in a shape's own space, joined into contours. It is a view, so
// a scene's polygons and meshes are never copied.
struct Figure {
  Points points;
  std::span<const Color> colors;           // empty, or one for each point
  std::span<const std::uint32_t> corners;  // points, contour by contour; if empty, all in order
  std::span<const std::uint32_t> sizes;    // corners in each contour; if empty, they are all one
  Normals normal_source = Normals::averaged;
  std::span<const Vec3> normals;                  // one for each point, unless they are indexed
  std::span<const std::uint32_t> corner_normals;  // empty, or an index for each corner
  bool generated = false;  // its points are not those that the user wrote, so errors name none
  bool curved = false;     // it stands for a curve

  std::uint32_t corner_count() const {
    return std::uint32_t(corners.empty() ? points.size() : corners.size());
  }
  std::uint32_t point_at(std::size_t corner) const {
    return corners.empty() ? std::uint32_t(corner) : corners[corner];
  }

  // Calls `visit(Range)` with each contour's corners.
  template <class Visit>
  void for_each_contour(Visit&& visit) const {
    if (sizes.empty()) visit(Range{0, corner_count()});
    std::uint32_t first = 0;
    for (const std::uint32_t size : sizes) {
      visit(Range{first, size});
      first += size;
    }
  }
};

// A shape's own points, colours and contours or faces.
Figure figure_of(const Scene& scene, const Shape& shape);

// A figure that is computed: a curve, a sweep, a subdivided mesh.
struct FigureStore : PointStore {
  Buffer<Color> colors;
  Buffer<std::uint32_t> corners;
  Buffer<std::uint32_t> sizes;
  Normals normal_source = Normals::averaged;
  Buffer<Vec3> normals;

  Figure figure() const {
    return {points(), colors, corners, sizes, normal_source, normals, {}, true};
  }
};

}  // namespace pgon
