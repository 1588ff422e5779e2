#include "engine/scan/stamp.h"

#include <bit>

#include "engine/core/vector_target.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/scan/stamp.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/core/doubles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE {
namespace {

// Here a lane is a triangle.
using namespace doubles;
using LaneMask = hn::Mask<Doubles>;

// One vertex of each triangle.
struct Vertices {
  template <class T>
  using Column = StampBatch::Column<T>;

  Column<double> x, y;  // in grid units, with kRounder added
  Column<double> z, inverse_w;
  std::array<Column<float>, 3> color;
};

template <int Last>
HWY_INLINE void gather(const DisplayList& list, const Item& item, int slot,
                       std::array<Vertices, 3>& vertices) {
  const auto rounded = [](Fixed value) {
    return std::bit_cast<double>(std::bit_cast<Fixed>(kRounder) + value);
  };
  const Corner* const corners = &list.corners[item.first_corner];
#pragma GCC unroll 3
  for (int corner = 0; corner < 3; ++corner) {
    const std::uint32_t vertex = corners[corner].vertex();
    Vertices& to = vertices[corner];
    to.x[slot] = rounded(list.vertices[vertex].x);
    to.y[slot] = rounded(list.vertices[vertex].y);
    if (Last > depth) to.z[slot] = list.depth_of(vertex);
    if (Last > weight) to.inverse_w[slot] = item.perspective ? list.inverse_w[vertex] : 1;
    if (Last <= red) continue;
    const Color color = item.shaded ? list.colors[vertex] : to_color(item.pixel);
    to.color[0][slot] = color.r;
    to.color[1][slot] = color.g;
    to.color[2][slot] = color.b;
  }
}

template <class T>
HWY_INLINE Lanes load(const StampBatch::Column<T>& column, int slot) {
  if constexpr (std::is_same_v<T, double>) {
    return hn::LoadU(kDoubles, &column[slot]);
  } else {
    return hn::PromoteTo(kDoubles, hn::LoadU(hn::Rebind<T, Doubles>(), &column[slot]));
  }
}

struct Ramp {
  Lanes start, across, down;

  // For magnitudes below 2^51.
  HWY_INLINE void store(StampBatch::Ramps& ramps, int slot) const {
    hn::StoreU(start + all(kRounder), kDoubles, &ramps.start[slot]);
    hn::StoreU(across + all(kRounder), kDoubles, &ramps.across[slot]);
    hn::StoreU(down + all(kRounder), kDoubles, &ramps.down[slot]);
  }
};

// From the first sample of the box.
struct Position {
  Lanes x, y;
};

// Twice the area of the triangle that an edge makes with the first sample, and its change for each
// grid unit that the sample moves.
HWY_INLINE Ramp edge_function(const Position& from, const Position& to) {
  return {from.x * to.y - from.y * to.x, from.y - to.y, to.x - from.x};
}

// A sample on the edge is nudged as the ties say, first in x and then in y. Moving a whole pixel
// changes the function by a multiple of kGrid, so the remainder never decides its sign. A quotient
// below 2^31 is rounded by less than 1 / kGrid, so its floor is exact.
HWY_INLINE Ramp inside_test(const Ramp& edge, Lanes sign, const Sampling& sampling) {
  const Lanes across = edge.across * sign;
  const Lanes down = edge.down * sign;
  const Lanes nudge = across * all(sampling.x_tie == 0 ? 0x1p31 : -0x1p31) +
                      down * all(sampling.y_tie == 0 ? 1 : -1);
  const Lanes start = edge.start * sign - hn::IfThenZeroElse(nudge > all(0), all(1));
  return {hn::Floor(start / all(kGrid)), across, down};
}

// The barycentric coordinates of the second and the third vertex.
struct Barycentric {
  Ramp b, c;

  template <class At>
  HWY_INLINE Ramp blend(const At& at) const {
    const Lanes first = at(0);
    const Lanes along_b = at(1) - first;
    const Lanes along_c = at(2) - first;
    return {first + (b.start * along_b + c.start * along_c),
            b.across * along_b + c.across * along_c, b.down * along_b + c.down * along_c};
  }
};

// As Shader::at. Returns the lanes whose weights are too far apart.
template <int Last>
HWY_INLINE LaneMask fit_channels(const std::array<Vertices, 3>& vertices, const Barycentric& plane,
                                 const Shader& shader, int slot, StampBatch& batch) {
  const auto depth_at = [&](int i) HWY_ATTR {
    const Lanes z = (load(vertices[i].z, slot) - all(shader.middle())) * all(shader.scale());
    return z * all(StampBatch::kDepthUnit) + all(kRounder) - all(kRounder);
  };
  plane.blend(depth_at).store(batch.channels[depth], slot);

  constexpr bool kWeighted = Last > weight;
  Lanes weights[3] = {all(1), all(1), all(1)};
  if constexpr (kWeighted) {
    for (int i = 0; i < 3; ++i) weights[i] = load(vertices[i].inverse_w, slot);
    const Lanes scale = all(1) / hn::Max(hn::Max(weights[0], weights[1]), weights[2]);
    for (Lanes& own : weights) own = own * scale;
    const auto weight_at = [&](int i)
                               HWY_ATTR { return weights[i] * all(StampBatch::kWeightUnit); };
    plane.blend(weight_at).store(batch.channels[weight], slot);
  }
  constexpr double kUnit = kWeighted ? StampBatch::kWeightedUnit : StampBatch::kLevelUnit;
  constexpr double kAdded = kUnit * (kWeighted ? kHalfUp : kHalfUp + 0.5);
  constexpr int kColorsEnd = Last > red ? weight : red;
#pragma GCC unroll 3
  for (int channel = red; channel < kColorsEnd; ++channel) {
    const auto level_at = [&](int i) HWY_ATTR {
      const Lanes value = load(vertices[i].color[channel - red], slot);
      return (value * all(255 * kUnit) + all(kAdded)) * weights[i];
    };
    plane.blend(level_at).store(batch.channels[channel], slot);
  }
  return hn::Min(hn::Min(weights[0], weights[1]), weights[2]) < all(1 / kMaxWeightFall);
}

// Returns the lanes that are of no use.
template <int Last>
HWY_INLINE LaneMask set_up_lanes(const std::array<Vertices, 3>& vertices, const Sampling& sampling,
                                 const Shader& shader, int slot, StampBatch& batch) {
  const Lanes first_sample = all(kRounder + double(sampling.offset));
  const Position origin{load(batch.x, slot) * all(kGrid) + first_sample,
                        load(batch.y, slot) * all(kGrid) + first_sample};
  const auto at = [&](int i) HWY_ATTR {
    return Position{load(vertices[i].x, slot) - origin.x, load(vertices[i].y, slot) - origin.y};
  };
  const Ramp to_a = edge_function(at(1), at(2));
  const Ramp to_b = edge_function(at(2), at(0));
  const Ramp to_c = edge_function(at(0), at(1));
  const Lanes area = to_b.across * to_c.down - to_b.down * to_c.across;
  const Lanes sign = hn::CopySignToAbs(all(1), area);
  inside_test(to_a, sign, sampling).store(batch.edges[0], slot);
  inside_test(to_b, sign, sampling).store(batch.edges[1], slot);
  inside_test(to_c, sign, sampling).store(batch.edges[2], slot);
  if constexpr (Last == 0) return hn::FirstN(kDoubles, 0);

  const Lanes share = all(1) / area;
  const Lanes per_pixel = share * all(kGrid);
  const auto coordinate = [&](const Ramp& edge) HWY_ATTR {
    return Ramp{edge.start * share, edge.across * per_pixel, edge.down * per_pixel};
  };
  // A thinner triangle's functions would outgrow a double's integers within the largest box.
  const LaneMask thin = hn::Abs(area) < all(0x1p13 * kGrid);
  return hn::Or(thin, fit_channels<Last>(vertices, {coordinate(to_b), coordinate(to_c)}, shader,
                                         slot, batch));
}

template <int Last>
HWY_FLATTEN std::uint32_t set_up(const DisplayList& list, const Shader& shader, StampBatch& batch) {
  const int size = batch.size;
  std::array<Vertices, 3> vertices;
  // The last triangle fills up the last vector.
  for (int slot = 0; slot < (size + kLanes - 1) / kLanes * kLanes; ++slot) {
    gather<Last>(list, *batch.item[std::min(slot, size - 1)], slot, vertices);
  }
  const Sampling sampling = list.sampling;
  std::uint64_t useless = 0;
  for (int slot = 0; slot < size; slot += kLanes) {
    const LaneMask lanes = set_up_lanes<Last>(vertices, sampling, shader, slot, batch);
    useless |= std::uint64_t{bits_of(lanes)} << slot;
  }
  return std::uint32_t(useless & ~(~std::uint64_t{0} << size));
}

StampSetUp choose_set_up(Interval channels) {
  if (channels.empty()) return set_up<0>;
  if (channels.end <= red) return set_up<red>;
  return channels.end <= weight ? set_up<weight> : set_up<alpha>;
}

}  // namespace
}  // namespace pgon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgon {

StampSetUp stamp_set_up_for(Interval channels) {
  return PGON_DISPATCH(choose_set_up)(channels);
}

}  // namespace pgon
#endif
