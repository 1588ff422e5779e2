#include "tests/oracle/scenes.h"

#include <algorithm>

namespace oracle {
namespace {

constexpr std::int64_t kFinest = kOne / 4'000'000;
constexpr std::int64_t kFarthest = 1'000'000;

}  // namespace

Scene SceneMaker::canvas(int largest_width, int largest_height, int rules) {
  const auto width = int(between(1, largest_width));
  const auto height = int(between(1, largest_height));
  return {width, height, (rules & 1) != 0, (rules & 2) != 0, (rules & 4) != 0, (rules & 8) != 0};
}

std::int64_t SceneMaker::lattice() {
  constexpr std::array kSteps{kOne, kOne, kOne / 2, kOne / 2, kOne / 10, kOne / 256, kFinest};
  return kSteps[between(0, kSteps.size() - 1)];
}

std::int64_t SceneMaker::coordinate(std::int64_t low, std::int64_t high, std::int64_t step) {
  return between(low * kOne / step, high * kOne / step) * step;
}

std::vector<Vertex> SceneMaker::contour(const Scene& scene, int size, std::int64_t step) {
  std::vector<Vertex> points;
  for (int i = 0; i < size; ++i) {
    Vertex point{coordinate(-3, scene.width + 3, step), coordinate(-3, scene.height + 3, step)};
    if (i > 0 && one_in(6)) point.x = points.back().x;
    if (i > 0 && one_in(6)) point.y = points.back().y;
    // The least possible distance from a tie.
    if (one_in(12)) (one_in(2) ? point.x : point.y) += between(-1, 1) * kFinest;
    points.push_back(point);
  }
  return points;
}

std::vector<Vertex> SceneMaker::small_contour(const Scene& scene, int size, std::int64_t step) {
  const std::int64_t side = between(1, 12);
  const std::int64_t x = between(-side, scene.width);
  const std::int64_t y = between(-side, scene.height);
  std::vector<Vertex> points(size);
  for (Vertex& point : points)
    point = {coordinate(x, x + side, step), coordinate(y, y + side, step)};
  return points;
}

std::vector<Vertex> SceneMaker::sliver(const Scene& scene) {
  std::vector<Vertex> points = contour(scene, 2, lattice());
  const std::int64_t width = one_in(2) ? 3 : 1'000'000;
  for (int i = one_in(2) ? 1 : 0; i >= 0; --i) {
    points.push_back({points[i].x + between(-width, width) * kFinest,
                      points[i].y + between(-width, width) * kFinest});
  }
  return points;
}

// Each edge of the first kind passes through a sample, on its way between two far points.
std::vector<Vertex> SceneMaker::far_contour(const Scene& scene) {
  std::vector<Vertex> points;
  while (points.size() < 3 || one_in(2)) {
    const Vertex through{coordinate(0, scene.width, kOne / 2),
                         coordinate(0, scene.height, kOne / 2)};
    const std::int64_t reach = one_in(2) ? kFarthest - 1000 : between(1, 3000);
    const std::int64_t step = lattice();
    const std::int64_t dx = coordinate(-reach, reach, step);
    const std::int64_t dy = one_in(4) ? between(-9, 9) * step : coordinate(-reach, reach, step);
    points.push_back({through.x + dx, through.y + dy});
    if (points.size() != 3 || one_in(2)) points.push_back({through.x - dx, through.y - dy});
  }
  if (one_in(2)) points.resize(3);
  return points;
}

Polygon SceneMaker::polygon(const Scene& scene) {
  const std::int64_t step = lattice();
  switch (between(0, 8)) {
    case 0:
    case 1: return {{contour(scene, 3, step)}};
    case 2: return {{small_contour(scene, 3, step)}};
    case 3: return {{small_contour(scene, int(between(4, 9)), step)}};
    case 4: return {{sliver(scene)}};
    case 5: return {{far_contour(scene)}};
    case 6: {
      Polygon holed;
      for (std::int64_t count = between(2, 4); count > 0; --count) {
        holed.contours.push_back(contour(scene, int(between(1, 5)), step));
      }
      return holed;
    }
    default: return {{contour(scene, int(between(4, one_in(30) ? 200 : 12)), step)}};
  }
}

Polygon SceneMaker::small_triangle(const Scene& scene) {
  std::array<std::int64_t, 2> sides{between(1, 70), 0};
  sides[1] = std::min<std::int64_t>(70, between(1, 2) * between(250, 350) / sides[0]);
  if (one_in(2)) std::swap(sides[0], sides[1]);
  const std::int64_t x = between(0, std::max<std::int64_t>(0, scene.width - sides[0]));
  const std::int64_t y = between(0, std::max<std::int64_t>(0, scene.height - sides[1]));
  const std::int64_t step = lattice();
  // Most vertices lie in corners of the box, which makes the largest products.
  const auto along = [&](std::int64_t low, std::int64_t side) {
    const std::int64_t end = low + between(0, 1) * side;
    if (one_in(3)) return coordinate(low, low + side, step);
    return end * kOne + between(-1, 1) * (one_in(2) ? step : kOne / 2);
  };
  std::vector<Vertex> points(3);
  for (Vertex& point : points) point = {along(x, sides[0]), along(y, sides[1])};
  return {{points}};
}

std::vector<Polygon> SceneMaker::tiling(const Scene& scene) {
  // A vertex stays within a fifth of a cell from its place, so that each cell stays convex.
  const std::int64_t cell = 5 * between(1, 3);
  const std::int64_t step = lattice();
  const std::int64_t columns = scene.width / cell + 3;
  const std::int64_t rows = scene.height / cell + 3;
  const auto near = [&](std::int64_t place) {
    return coordinate((place - 1) * cell - cell / 5, (place - 1) * cell + cell / 5, step);
  };
  std::vector<Vertex> grid;
  grid.reserve((rows + 1) * (columns + 1));
  for (std::int64_t i = 0; i < (rows + 1) * (columns + 1); ++i) {
    grid.push_back({near(i % (columns + 1)), near(i / (columns + 1))});
  }

  std::vector<Polygon> tiles;
  for (std::int64_t row = 0; row < rows; ++row) {
    for (std::int64_t column = 0; column < columns; ++column) {
      const Vertex* const top = &grid[row * (columns + 1) + column];
      std::array corners{top[0], top[1], top[columns + 2], top[columns + 1]};
      std::ranges::rotate(corners, corners.begin() + between(0, 3));
      if (one_in(2)) std::ranges::reverse(corners);
      const auto [a, b, c, d] = corners;
      if (one_in(2)) {
        tiles.insert(tiles.end(), {{{{a, b, c}}}, {{{a, c, d}}}});
      } else {
        const Vertex middle{(2 * column - 1) * cell * kOne / 2, (2 * row - 1) * cell * kOne / 2};
        tiles.insert(tiles.end(), {{{{a, b, middle}}}, {{{b, c, d, a, middle}}}});
      }
    }
  }
  return tiles;
}

Rgba SceneMaker::color(bool translucent) {
  const auto channel = [&] { return one_in(2) ? between(0, 10) * kOne / 10 : between(0, kOne); };
  return {channel(), channel(), channel(), translucent ? channel() : kOne};
}

void SceneMaker::decorate(Polygon& polygon, const Paint& paint) {
  polygon.color = color(paint.translucent && one_in(3));
  if (paint.translucent && one_in(2)) polygon.opacity = between(0, 100) * kOne / 100;
  polygon.vertex_colors = paint.vertex_colors && !one_in(4);
  const bool sloped = paint.depth && one_in(2);
  const bool perspective = paint.perspective && !one_in(4);
  const bool faded = paint.translucent && one_in(3);
  // Level polygons often have equal depths, or ones that a float cannot tell apart.
  const std::int64_t level = paint.depth ? between(-1, 1) * 50 * kOne + between(0, 1) : 0;
  const std::int64_t largest_w = one_in(4) ? 1000 : 5;
  for (std::vector<Vertex>& contour : polygon.contours) {
    for (Vertex& vertex : contour) {
      vertex.color = color(faded);
      vertex.z = sloped ? between(-100 * kOne, 100 * kOne) : level;
      // A power of two keeps a level polygon's z / w level in floating point.
      if (perspective) vertex.w = int(sloped ? between(1, largest_w) : 1 << between(0, 6));
    }
  }
}

}  // namespace oracle
