#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/judge/compare/matcher.h"
#include "engine/judge/model.h"

namespace pgon {

// Sifts out the pixels of an opaque scene that no rounding can excuse, by bounds that cost a
// twentieth of their evidence. It errs only by keeping a pixel. One serves one thread.
class Sieve {
 public:
  Sieve(const Model& model, const Matcher& matcher, Job& job);

  // Rows must come in ascending order.
  void seek(int y, std::span<const int> columns, std::span<const Pixel> actual);
  // For one of those columns.
  bool keeps(int x) const { return bounds_[x].showing <= bounds_[x].hiding + depth_margin_; }

 private:
  // A linear function of the pixel, and how far it may be off within the slack of the sample.
  struct Plane {
    double start, across, down, spread;

    double at(int x, int y) const { return start + x * across + y * down; }
  };

  struct Layer {
    Box reach;
    std::array<Plane, 3> edges;  // in pixels; positive inside
    std::array<Plane, 3> color;  // times the weight
    Plane weight, depth;
    bool hides;  // whether it surely covers what is well inside its edges
  };

  struct Bounds {
    double showing;  // nothing nearer can have the answer's colour
    double hiding;   // something opaque is surely no farther
  };

  Layer box_layer(std::uint32_t index) const;
  Layer triangle_layer(std::uint32_t index) const;
  bool may_show(const Layer& layer, int x, int y, Pixel actual) const;
  void add(const Layer& layer, int y, std::span<const Pixel> actual);

  const Model& model_;
  const DisplayList& list_;
  const Probe& probe_;
  Matcher matcher_;
  double slack_;
  double depth_margin_;
  int y_ = -1;
  std::vector<Layer> layers_;  // those that reach row `y_`
  Buffer<std::uint32_t> items_;
  std::vector<Bounds> bounds_;
};

}  // namespace pgon
