#include "engine/geometry/clipping.h"

#include <array>

#include "engine/geometry/algebra.h"

namespace pgon {

// Not negative on the inner side.
double ViewVolume::distance(int plane, const Vec4& at) const {
  const double reach = guard_ * at.w;
  const std::array<double, kPlanes> distances{at.w + at.z,  at.w - at.z,  reach + at.x,
                                              reach - at.x, reach + at.y, reach - at.y};
  return distances[plane];
}

bool ViewVolume::is_outside(int plane, const ClipVertex& vertex) const {
  return distance(plane, vertex.at) < 0;
}

unsigned ViewVolume::outcode(const Vec4& at) const {
  unsigned code = 0;
#pragma GCC unroll 6
  for (int plane = 0; plane < kPlanes; ++plane) code |= (distance(plane, at) < 0 ? 1 : 0) << plane;
  return code;
}

ClipVertex ViewVolume::cut(int plane, const ClipVertex& inner, const ClipVertex& outer) const {
  const double room = distance(plane, inner.at);
  const double t = room / (room - distance(plane, outer.at));
  const auto mix = [&](float Color::* channel) {
    return float(inner.color.*channel + t * (double(outer.color.*channel) - inner.color.*channel));
  };
  return {inner.at + t * (outer.at - inner.at),
          {mix(&Color::r), mix(&Color::g), mix(&Color::b), mix(&Color::a)}};
}

void ViewVolume::clip_contour(std::vector<ClipVertex>& contour,
                              std::vector<ClipVertex>& scratch) const {
  for (int plane = 0; plane < kPlanes && !contour.empty(); ++plane) {
    scratch.clear();
    const ClipVertex* from = &contour.back();
    for (const ClipVertex& to : contour) {
      const bool outside = is_outside(plane, to);
      if (outside != is_outside(plane, *from)) {
        scratch.push_back(outside ? cut(plane, *from, to) : cut(plane, to, *from));
      }
      if (!outside) scratch.push_back(to);
      from = &to;
    }
    contour.swap(scratch);
  }
}

bool ViewVolume::clip_line(ClipVertex& from, ClipVertex& to) const {
  for (int plane = 0; plane < kPlanes; ++plane) {
    if (is_outside(plane, from)) {
      if (is_outside(plane, to)) return false;
      from = cut(plane, to, from);
    } else if (is_outside(plane, to)) {
      to = cut(plane, from, to);
    }
  }
  return true;
}

}  // namespace pgon
