#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/core/buffer.h"
#include "engine/scene/color.h"
#include "engine/scene/settings.h"
#include "engine/scene/vector.h"

namespace pgon {

inline constexpr std::uint32_t kNone = ~0U;

// A run of elements in one of the scene's flat arrays.
struct Range {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  template <class Array>
  auto of(const Array& array) const {
    return std::span(array).subspan(first, count);
  }
};

enum class ShapeType : std::uint8_t { polygon };

// What few shapes have, kept apart so that a million plain triangles stay small.
struct ShapeDetails {
  std::string name;
};

struct Shape {
  ShapeType type = ShapeType::polygon;
  std::optional<FillRule> fill_rule;  // the scene's if absent
  Range points;
  Range contours;                     // into Scene::contour_sizes; if empty, the points are one
  std::uint32_t first_color = kNone;  // into Scene::colors, one for each point
  std::uint32_t details = kNone;      // into Scene::details
  std::optional<Color> color;         // white if absent
  float opacity = 1;
};

// What the user wrote, unsnapped and in order.
struct Scene {
  Settings settings;
  std::vector<Shape> shapes;

  // Points. `z` and `w` end after the last point that has one.
  Buffer<Vec2> xy;
  Buffer<double> z;
  Buffer<double> w;

  Buffer<Color> colors;
  Buffer<std::uint32_t> contour_sizes;
  std::vector<ShapeDetails> details;

  Vec4 point(std::size_t index) const {
    return {xy[index].x, xy[index].y, index < z.size() ? z[index] : 0,
            index < w.size() ? w[index] : 1};
  }

  // Appends a point given as x y, x y z or x y z w.
  void add_point(std::span<const double> coordinates) {
    if (coordinates.size() > 2) append(z, coordinates[2], 0);
    if (coordinates.size() > 3) append(w, coordinates[3], 1);
    xy.push_back({coordinates[0], coordinates[1]});
  }

 private:
  void append(Buffer<double>& plane, double value, double absent) const {
    if (plane.size() < xy.size()) plane.resize(xy.size(), absent);
    plane.push_back(value);
  }
};

}  // namespace pgon
