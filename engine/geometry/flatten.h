#pragma once

#include "engine/geometry/figure.h"
#include "engine/geometry/pipeline.h"

namespace pgon {

// Turns a chain of curves in an instance's space into a chain of points. On the canvas the two
// stay within 1/256 of a sample of each other, and close in depth; what cannot be seen gets no more
// points than it needs to stay out of sight.
class Flattener {
 public:
  Flattener(const Instance& instance, Pipeline& pipeline);

  // It starts where the one before ended.
  void add(const Cubic& curve);

  // A closed figure does not repeat its first point.
  Figure finish(bool closed);

 private:
  double depth_scale_of(const Cubic& curve) const;
  void divide(const Cubic& curve, const Cubic& part, double from, double to);
  void add_steps(const Cubic& p, double from, double to, int steps);
  bool is_unseen(const Cubic& part) const;
  bool is_flat(const Cubic& part) const;
  void admit_points();

  Pipeline& pipeline_;
  Matrix to_screen_;
  double tolerance_;
  double depth_scale_ = 0;  // of the curve at hand
  FigureStore store_;
  std::size_t admitted_ = 0;  // of its points
};

}  // namespace pgon
