#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/buffer.h"
#include "engine/scene/color.h"
#include "engine/scene/points.h"
#include "engine/scene/settings.h"
#include "engine/scene/vector.h"

namespace pgon {

enum class ShapeType : std::uint8_t {
  polygon,
  polyline,
  circle,
  ellipse,
  spline,
  flood_fill,
  boundary_fill,
  mesh,
  extrude,
  revolve,
  patch,
  group,
};

enum class Basis : std::uint8_t { bezier, b_spline, catmull_rom };

// What few shapes have, kept apart so that a million plain triangles stay small.
struct ShapeDetails {
  std::string name;

  // A group's members take these from it unless they have their own; transforms compose.
  std::uint32_t transform = kNone;  // into Scene::transforms
  std::uint32_t pattern = kNone;    // into Scene::patterns
  std::optional<Color> outline;
  std::optional<bool> fill;
  std::optional<Color> specular;
  std::optional<float> shininess;

  Vec2 radii{};                 // circle, ellipse
  std::int32_t segments = 0;    // circle, ellipse, revolve, patch; 0 if absent
  Basis basis = Basis::bezier;  // spline
  std::uint8_t connectivity = 4;
  Color boundary{};
  Vec3 by{};      // extrude
  Range members;  // group: into Scene::members

  // A mesh. Its indices count from its first point, and Shape::contours has its faces' sizes.
  Range corners;               // into Scene::indices: the faces' vertices, or the edges' ends
  bool edge_table = false;     // whether `corners` holds edges
  Range normals;               // into Scene::normals; one for each point, unless they are indexed
  Range corner_normals;        // into Scene::indices: empty, or a normal for each corner
  std::int32_t subdivide = 0;  // levels
};

struct Shape {
  ShapeType type = ShapeType::polygon;
  std::optional<FillRule> fill_rule;  // the scene's if absent
  bool closed = false;                // polyline, spline
  Range points;                       // also a centre, a seed or a mesh's vertices
  Range contours;                     // into Scene::contour_sizes; if empty, the points are one
  std::uint32_t first_color = kNone;  // into Scene::colors, one for each point
  std::uint32_t details = kNone;      // into Scene::details
  std::optional<Color> color;         // white if absent
  float opacity = 1;
};

// Bits that tile the canvas, row by row, one to a byte. It has at least one.
struct PatternBits {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> bits;
};

enum class Projection : std::uint8_t { perspective, parallel };

// What is absent is chosen to fit the scene.
struct Camera {
  Projection projection = Projection::perspective;
  std::optional<Vec3> eye;
  std::optional<Vec3> target;
  Vec3 up{0, 1, 0};
  double fov = 45;               // vertical, in degrees
  std::optional<double> extent;  // the visible height under parallel projection
  std::optional<double> near;
  std::optional<double> far;
};

enum class LightType : std::uint8_t { ambient, directional, point };

struct Light {
  LightType type = LightType::ambient;
  Color color = kWhite;
  Vec3 vector{};  // toward a directional light; the position of a point light
};

// What the user wrote, unsnapped and in order.
struct Scene : PointStore {
  Settings settings;
  std::vector<Shape> shapes;   // the top level
  std::vector<Shape> members;  // of groups
  std::optional<Camera> camera;
  std::optional<std::vector<Light>> lights;

  Buffer<Color> colors;
  Buffer<std::uint32_t> contour_sizes;
  Buffer<std::uint32_t> indices;
  Buffer<Vec3> normals;
  std::vector<ShapeDetails> details;
  std::vector<Matrix> transforms;
  std::vector<PatternBits> patterns;

  // Adds another scene's shapes. An array that must grow takes room for `growth` times its size.
  void append(Scene&& more, double growth);

  const ShapeDetails& details_of(const Shape& shape) const {
    static const ShapeDetails none;
    return shape.details == kNone ? none : details[shape.details];
  }

  // Errors number shapes through the top level, then on through the members.
  const Shape& numbered(std::uint32_t number) const {
    return number < shapes.size() ? shapes[number] : members[number - shapes.size()];
  }
};

}  // namespace pgon
