#pragma once

#include <random>

#include "tests/oracle/oracle.h"

namespace oracle {

// Seeded scenes that are hard on purpose.
class SceneMaker {
 public:
  explicit SceneMaker(std::uint64_t seed) : random_(seed) {}

  // Both ends included.
  std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + std::int64_t(random_() % std::uint64_t(high - low + 1));
  }
  bool one_in(int count) { return between(1, count) == 1; }

  // An empty canvas. The four bits of `rules` choose the sample, the ties and the fill rule.
  Scene canvas(int largest_width, int largest_height, int rules);

  // A triangle, a tangle, a sliver, a shape with holes or one far beyond the canvas. Most have
  // vertices on a coarse lattice, so that samples fall on their edges.
  Polygon polygon(const Scene& scene);

  // A triangle inside the canvas with a box of up to some 700 pixels, square or oblong.
  Polygon small_triangle(const Scene& scene);

  // Triangles and concave pieces that cover the whole canvas without overlap.
  std::vector<Polygon> tiling(const Scene& scene);

  struct Paint {
    bool vertex_colors = false;
    bool perspective = false;
    bool depth = false;
    bool translucent = false;
  };
  // Gives a polygon a colour and, by chance, each of the things that `paint` allows.
  void decorate(Polygon& polygon, const Paint& paint);
  Rgba color(bool translucent);

 private:
  std::int64_t lattice();
  std::int64_t coordinate(std::int64_t low, std::int64_t high, std::int64_t step);
  std::vector<Vertex> contour(const Scene& scene, int size, std::int64_t step);
  std::vector<Vertex> small_contour(const Scene& scene, int size, std::int64_t step);
  std::vector<Vertex> sliver(const Scene& scene);
  std::vector<Vertex> far_contour(const Scene& scene);

  std::mt19937_64 random_;
};

}  // namespace oracle
