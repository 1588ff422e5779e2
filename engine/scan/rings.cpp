#include "engine/scan/rings.h"

#include <algorithm>
#include <cmath>

namespace pgon {

void Rings::plot(int x, int y, int radius, std::uint32_t ink, const InkPlane& plane) {
  if (rings_.empty()) rings_.resize(kMaxRadius + 1);
  Ring& ring = rings_[radius];
  if (ring.offsets.empty()) ring = make_ring(radius, plane.stride);
  const int top = y - radius;
  const Interval rows = intersect({top, y + radius + 1}, plane.rows);
  if (rows.empty()) return;
  const std::ptrdiff_t center = std::ptrdiff_t{y - plane.rows.begin} * plane.stride + x;
  std::uint32_t* const pixels = plane.pixels;
  const std::int32_t* const end = ring.offsets.data() + ring.row_starts[rows.end - top];
  for (const std::int32_t* at = ring.offsets.data() + ring.row_starts[rows.begin - top]; at != end;
       ++at) {
    pixels[center + *at] = ink;
  }
}

// The root of a whole number is never half-way between two, so there are no ties.
Rings::Ring Rings::make_ring(int radius, int stride) {
  // In one quarter, the columns of each row.
  std::vector<Interval> runs(radius + 1, {radius + 1, 0});
  const auto take = [&](int x, int y) {
    runs[y] = {std::min(runs[y].begin, x), std::max(runs[y].end, x + 1)};
  };
  for (int near = 0; near <= radius; ++near) {
    const int far = int(std::lround(std::sqrt(radius * radius - near * near)));
    take(near, far);
    take(far, near);
  }
  Ring ring{{}, {0}};
  for (int y = -radius; y <= radius; ++y) {
    const auto [begin, end] = runs[std::abs(y)];
    for (int x = begin; x < end; ++x) ring.offsets.push_back(y * stride - x);
    for (int x = std::max(begin, 1); x < end; ++x) ring.offsets.push_back(y * stride + x);
    ring.row_starts.push_back(int(ring.offsets.size()));
  }
  return ring;
}

}  // namespace pgon
