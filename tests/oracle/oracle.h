#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// The pixel rules, applied to one pixel at a time in exact fractions. It is slow on purpose and
// shares nothing with the engine, not even its types.
namespace oracle {

// Every number of a scene is a whole count of these, so that its JSON is exact.
inline constexpr std::int64_t kOne = 100'000'000;

using Rgba = std::array<std::int64_t, 4>;

struct Vertex {
  std::int64_t x, y;  // multiples of kOne / 4,000,000
  std::int64_t z = 0;
  int w = 1;  // the JSON has x w, y w and z w
  Rgba color{};
};

struct Polygon {
  std::vector<std::vector<Vertex>> contours;
  Rgba color{kOne, kOne, kOne, kOne};
  std::int64_t opacity = kOne;
  bool vertex_colors = false;
};

struct Scene {
  int width = 0;
  int height = 0;
  bool center = false;
  bool owns_xmax = false;
  bool owns_ymax = false;
  bool nonzero = false;
  bool by_depth = false;
  Rgba background{0, 0, 0, kOne};
  std::vector<Polygon> polygons;
};

std::string to_json(const Scene& scene);

// [y, x_begin, x_end] for each maximal run of the polygon's pixels.
std::vector<std::array<int, 3>> spans(const Scene& scene, const Polygon& polygon);

struct Expected {
  std::array<double, 4> levels;  // 255 times the exact r, g, b and a
  double tolerance;              // how far the rules let a stored level be from that
  int front;                     // the frontmost polygon, or -1
};

// Row after row. A pixel is absent where the rules allow several answers: two depths are too
// close, or several edges are the nearest crossing.
std::vector<std::optional<Expected>> picture(const Scene& scene);

}  // namespace oracle
