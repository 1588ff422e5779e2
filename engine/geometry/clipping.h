#pragma once

#include <vector>

#include "engine/scene/color.h"
#include "engine/scene/vector.h"

namespace pgon {

// A vertex in homogeneous pixels, where everything that it carries is still linear.
struct ClipVertex {
  Vec4 at;
  Color color;
};

// What a camera keeps: -w <= z <= w, and x / w and y / w within a guard band far outside the
// canvas.
//
// An edge is always cut from its inner end toward its outer one, by the planes in one order. So
// the faces on its two sides get the same new vertex, whichever way they run along it.
class ViewVolume {
 public:
  explicit ViewVolume(double guard) : guard_(guard) {}

  double guard() const { return guard_; }

  // One bit for each plane that the point is outside of.
  unsigned outcode(const Vec4& at) const;

  // Sutherland and Hodgman's method.
  void clip_contour(std::vector<ClipVertex>& contour, std::vector<ClipVertex>& scratch) const;
  // False if nothing is left.
  bool clip_line(ClipVertex& from, ClipVertex& to) const;

 private:
  static constexpr int kPlanes = 6;

  double distance(int plane, const Vec4& at) const;
  bool is_outside(int plane, const ClipVertex& vertex) const;
  ClipVertex cut(int plane, const ClipVertex& inner, const ClipVertex& outer) const;

  double guard_;
};

}  // namespace pgon
