#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/color.h"
#include "engine/scene/scene.h"

namespace pgon::bench {

// Polygons on black in a form that favours no rasterizer. Sampled at pixel centres, like the peers.
struct Workload {
  struct Vertex {
    double x, y, z;  // z is in 0..1
    Pixel color;     // a flat polygon has its first vertex's
  };

  int width = 0;
  int height = 0;
  bool shaded = false;  // triangles with vertex colours and depth
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;  // the polygons' vertices, one polygon after another
  std::vector<std::uint32_t> sizes;

  // Calls `visit(indices)` for each polygon.
  template <class Visit>
  void for_each_polygon(Visit&& visit) const {
    std::size_t first = 0;
    for (const std::uint32_t size : sizes) {
      visit(std::span(indices).subspan(first, size));
      first += size;
    }
  }
};

inline constexpr std::array<std::string_view, 7> kWorkloads{"class", "tiny", "tangle", "map",
                                                            "coast", "soup", "mesh"};

// Scenes that are hard on some part of a rasterizer, or lie between the others in size.
inline constexpr std::array<std::string_view, 10> kAwkwardWorkloads{
    "comb",    "slivers", "off-canvas", "overdraw", "overdraw-z",
    "one-row", "quads",   "medium",     "medium-z", "sparse"};

// One of those. $PGON_BENCH_SEED picks other scenes of the same kind.
Workload make_workload(std::string_view name);

// `count` polygons of `corners` vertices each, anywhere in squares of the side `across`.
Workload scatter(int width, int height, int count, int corners, double across, bool shaded);

// A square grid of outlines like coasts, on 2048 x 2048 pixels.
Workload islands(int per_side, int corners);

// A JSON scene of one polygon for each of the workload's; `settings` is JSON such as `"a":1,`.
std::string to_json(const Workload& workload, std::string_view settings = "");
// Polygons that share vertices become a mesh, as llvmpipe gets them with indices.
Scene to_scene(const Workload& workload, std::string_view settings = "");

}  // namespace pgon::bench
