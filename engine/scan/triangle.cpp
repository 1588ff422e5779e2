#include "engine/scan/triangle.h"

#include "engine/core/vector_target.h"
#include "engine/scene/vector.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/scan/triangle.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "engine/scan/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE {
namespace {

using namespace rows;

constexpr hn::Rebind<float, Doubles> kFloats;

// The vertices from the smallest y to the largest. Sorting keys with min and max has no branch.
HWY_INLINE std::array<std::uint32_t, 3> sorted_vertices(const Outline& outline) {
  const Corner* const corners = &outline.list.corners[outline.item.first_corner];
  const auto key = [&](int i) { return outline.list.vertices[corners[i].vertex()].y * 4 + i; };
  const Fixed a = key(0);
  const Fixed b = key(1);
  const Fixed c = key(2);
  const Fixed top = std::min(std::min(a, b), c);
  const Fixed bottom = std::max(std::max(a, b), c);
  const Fixed middle = a ^ b ^ c ^ top ^ bottom;
  return {corners[top & 3].vertex(), corners[middle & 3].vertex(), corners[bottom & 3].vertex()};
}

// The varyings over a triangle: origin + u * along_u + v * along_v in barycentric u and v.
template <int First, int Last>
class Plane {
 public:
  // False if the plane would be imprecise.
  HWY_INLINE bool fit(const Outline& outline, const Shader& shader,
                      const std::array<std::uint32_t, 3>& vertices) {
    const FixedPoint a = outline.list.vertices[vertices[0]];
    const FixedPoint b = outline.list.vertices[vertices[1]];
    const FixedPoint c = outline.list.vertices[vertices[2]];
    const Vec2 ab{double(b.x - a.x), double(b.y - a.y)};
    const Vec2 ac{double(c.x - a.x), double(c.y - a.y)};
    // Cancelling 20 of the area's 53 bits leaves more than a float can show.
    const double area = ab.x * ac.y - ac.x * ab.y;
    if (std::abs(area) <= 0x1p-20 * (std::abs(ab.x) + std::abs(ac.x)) * ac.y) return false;
    const double per_pixel = kGrid / area;
    u_ = {ac.y * per_pixel, -ac.x * per_pixel};
    v_ = {-ab.y * per_pixel, ab.x * per_pixel};
    const FixedPoint sample = outline.list.sampling.sample(0, 0);
    corner_ = {double(a.x - sample.x) * (1.0 / kGrid), double(a.y - sample.y) * (1.0 / kGrid)};
    // The corner's position in pixels is good to 2^-32, which u and v must not magnify.
    const double magnitude = std::abs(corner_.x) + std::abs(corner_.y);
    const double steepness = std::abs(u_.x) + std::abs(u_.y) + std::abs(v_.x) + std::abs(v_.y);
    if (magnitude * steepness > 0x1p24) return false;

    const double scale = Last > weight ? shader.weight_scale(outline.item) : 0;
    origin_ = shader.at(outline.item, vertices[0], scale);
    const Varyings at_b = shader.at(outline.item, vertices[1], scale);
    const Varyings at_c = shader.at(outline.item, vertices[2], scale);
#pragma GCC unroll 6
    for (int channel = First; channel < Last; ++channel) {
      along_u_[channel] = at_b[channel] - origin_[channel];
      along_v_[channel] = at_c[channel] - origin_[channel];
    }
    return scale == 0 || weights_are_close(origin_, at_b, at_c);
  }

  // Writes the ramps of the spans that begin at the pixels (x, y).
  HWY_INLINE void store(RowVector x, RowVector y, SpanBatch& batch, int slot) const {
    const RowVector right = x - all(corner_.x);
    const RowVector down = y - all(corner_.y);
    const RowVector u = right * all(u_.x) + down * all(u_.y);
    const RowVector v = right * all(v_.x) + down * all(v_.y);
#pragma GCC unroll 6
    for (int channel = First; channel < Last; ++channel) {
      const double along_u = along_u_[channel];
      const double along_v = along_v_[channel];
      const RowVector start = all(origin_[channel]) + u * all(along_u) + v * all(along_v);
      const auto step = float(u_.x * along_u + v_.x * along_v);
      hn::StoreU(hn::DemoteTo(kFloats, start), kFloats, &batch.start[channel][slot]);
      hn::StoreU(hn::Set(kFloats, step), kFloats, &batch.step[channel][slot]);
    }
  }

 private:
  Vec2 corner_;  // the first vertex, in pixels from the first sample
  Vec2 u_, v_;   // their change for each pixel in x and in y
  Varyings origin_, along_u_, along_v_;
};

template <int First, int Last>
HWY_FLATTEN bool scan_triangle(const Outline& outline, const Shader& shader, std::uint32_t ink,
                               SpanBatch& batch) {
  const std::array<std::uint32_t, 3> vertices = sorted_vertices(outline);
  Plane<First, Last> plane;
  if (First < Last && !plane.fit(outline, shader, vertices)) return false;

  const Sampling& sampling = outline.list.sampling;
  const FixedPoint top = outline.list.vertices[vertices[0]];
  const FixedPoint middle = outline.list.vertices[vertices[1]];
  const FixedPoint bottom = outline.list.vertices[vertices[2]];
  const Interval rows = outline.rows;
  const Edge whole(top, bottom, rows.begin, sampling);
  const Edge upper(top, middle, rows.begin, sampling);
  const Edge lower(middle, bottom, rows.begin, sampling);
  const RowVector upper_rows = all(sampling.first_row(middle.y) - rows.begin);
  const Interval canvas{0, outline.list.width};

  const int first = batch.size;
  batch.size += rows.size();
  RowVector steps = hn::Iota(kDoubles, 0);
  for (int row = 0; row < rows.size(); row += kRows) {
    const RowVector one = columns(whole, steps);
    const RowVector other =
        hn::IfThenElse(steps < upper_rows, columns(upper, steps), columns(lower, steps));
    const RowVector begin = clamp(hn::Min(one, other), canvas);
    const RowVector y = steps + all(rows.begin);
    store_spans(y, begin, clamp(hn::Max(one, other), canvas), ink, batch, first + row);
    if (First < Last) plane.store(begin, y, batch, first + row);
    steps = steps + all(kRows);
  }
  return true;
}

// A scan that computes at least `channels`.
TriangleScan choose_scan(Interval channels) {
  if (channels.empty()) return scan_triangle<0, 0>;
  if (channels.end <= red) return scan_triangle<depth, red>;
  if (channels.end <= weight) return scan_triangle<depth, weight>;
  return scan_triangle<depth, kChannels>;
}

}  // namespace
}  // namespace pgon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgon {

TriangleScan triangle_scan_for(Interval channels) {
  return PGON_DISPATCH(choose_scan)(channels);
}

}  // namespace pgon
#endif
