#include "engine/render/false_colors.h"

#include <algorithm>
#include <limits>
#include <vector>

namespace pgon {
namespace {

// Cubes of 32 levels a side, as three octal digits r, g, b: those easiest to tell apart, then all
// others but the darkest.
std::vector<unsigned> color_cubes() {
  std::vector<unsigned> cubes{0711, 0162, 0237, 0760, 0517, 0067,
                              0740, 0735, 0571, 0044, 0667, 0531};
  for (unsigned i = 0; i < 512; ++i) {
    const unsigned cube = i * 197 % 512;
    const bool dark = (cube & 0666) == 0;
    if (!dark && std::ranges::find(cubes, cube) == cubes.end()) cubes.push_back(cube);
  }
  return cubes;
}

// Once the cubes are used up, the next round takes another colour from each.
Pixel color_of_shape(std::uint32_t shape) {
  static const std::vector<unsigned> kCubes = color_cubes();
  const unsigned cube = kCubes[shape % kCubes.size()];
  const auto round = unsigned(shape / kCubes.size());
  const auto level = [&](int i) { return (cube >> 3 * i & 7) << 5 | ((round >> 5 * i & 31) ^ 16); };
  return make_pixel(level(2), level(1), level(0));
}

void make_flat(Item& item, const Color& color) {
  item.color = color;
  item.pixel = to_pixel(color);
  item.shaded = item.perspective = item.translucent = false;
}

void clear_colors(DisplayList& list) {
  list.background = kBlack;
  list.shaded = list.perspective = list.translucent = false;
}

}  // namespace

void color_by_shape(DisplayList& list) {
  if (list.sorted) color_by_shape(list.sorted->list);
  clear_colors(list);
  for (Item& item : list.items) make_flat(item, to_color(color_of_shape(item.shape)));
}

void color_by_depth(DisplayList& list, const Job& job) {
  constexpr double kFarthest = 0.2;
  if (list.sorted) color_by_depth(list.sorted->list, job);
  clear_colors(list);
  double near = std::numeric_limits<double>::infinity();
  double far = -near;
  for (const Item& item : list.items) {
    if (item.bounds.empty()) continue;
    for (const Corner corner : list.corners_of(item)) {
      near = std::min(near, list.depth_of(corner.vertex()) / 2);
      far = std::max(far, list.depth_of(corner.vertex()) / 2);
    }
  }
  job.reserve(std::int64_t(list.vertices.size() * sizeof(Color)));
  list.colors.resize(list.vertices.size());
  for (std::uint32_t vertex = 0; vertex < list.vertices.size(); ++vertex) {
    const double share = near < far ? (list.depth_of(vertex) / 2 - near) / (far - near) : 0;
    const auto grey = float(1 - (1 - kFarthest) * std::clamp(share, 0.0, 1.0));
    list.colors[vertex] = {grey, grey, grey, 1};
  }
  for (Item& item : list.items) {
    make_flat(item,
              item.corner_count > 0 ? list.colors[list.corners_of(item)[0].vertex()] : kWhite);
    item.shaded = item.sloped;
    list.shaded |= item.shaded;
  }
}

}  // namespace pgon
