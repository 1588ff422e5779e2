#include "engine/scan/stamp.h"

#include <bit>

#include "engine/scene/vector.h"

namespace pgon {
namespace {

// The nearest integer, modulo 2^32, for a magnitude below 2^51.
std::uint32_t wrapped(double value) {
  return std::uint32_t(std::bit_cast<std::uint64_t>(value + Edge::kRounder));
}

// Twice the area of the triangle that an edge makes with the first sample, and its change for each
// grid unit that the sample moves.
struct EdgeFunction {
  Fixed start, across, down;

  EdgeFunction(FixedPoint from, FixedPoint to)
      : start(from.x * to.y - from.y * to.x), across(from.y - to.y), down(to.x - from.x) {}

  // `flip` is -1 to change the sign, else 0. A sample on the edge is nudged as the ties say, first
  // in x and then in y. Moving a whole pixel changes the function by a multiple of kGrid, so the
  // remainder never decides its sign.
  Stamp::Ramp ramp(Fixed flip, const Sampling& sampling) const {
    const auto with_sign = [](Fixed value, Fixed sign) { return (value ^ sign) - sign; };
    const Fixed x = with_sign(across, flip);
    const Fixed y = with_sign(down, flip);
    const Fixed nudge =
        with_sign(x, -sampling.x_tie) * (Fixed{1} << 31) + with_sign(y, -sampling.y_tie);
    return {std::uint32_t(floor_pixel(with_sign(start, flip) - (nudge > 0 ? 0 : 1))),
            std::uint32_t(x), std::uint32_t(y)};
  }
};

// `to_b` and `to_c` are the barycentric coordinates of the second and third vertex, times `area`.
template <int Last>
bool fit_channels(const Outline& outline, const Shader& shader, const EdgeFunction& to_b,
                  const EdgeFunction& to_c, Fixed area, Stamp& stamp) {
  // A thinner triangle's functions would outgrow a double's integers within the box.
  const Box& bounds = outline.item.bounds;
  const Fixed box = (bounds.columns.size() + 1) * (bounds.rows.size() + 1) * kGrid * kGrid;
  if (std::abs(area) < box >> 18) return false;

  const Corner* const corners = &outline.list.corners[outline.item.first_corner];
  const double scale = Last > weight ? shader.weight_scale(outline.item) : 0;
  const Varyings a = shader.at(outline.item, corners[0].vertex(), scale);
  const Varyings b = shader.at(outline.item, corners[1].vertex(), scale);
  const Varyings c = shader.at(outline.item, corners[2].vertex(), scale);
  if (Last > weight && !weights_are_close(a, b, c)) return false;

  const double share = 1 / double(area);
  const double per_pixel = share * kGrid;
  const Vec2 start{double(to_b.start) * share, double(to_c.start) * share};
  const Vec2 across{double(to_b.across) * per_pixel, double(to_c.across) * per_pixel};
  const Vec2 down{double(to_b.down) * per_pixel, double(to_c.down) * per_pixel};
#pragma GCC unroll 6
  for (int channel = depth; channel < Last; ++channel) {
    const double unit = channel == depth    ? Stamp::kDepthUnit
                        : channel == weight ? Stamp::kWeightUnit
                        : Last > weight     ? Stamp::kWeightedUnit
                                            : Stamp::kLevelUnit;
    const double first = a[channel] * unit;
    const double along_b = b[channel] * unit - first;
    const double along_c = c[channel] * unit - first;
    const auto change = [&](Vec2 by) { return by.x * along_b + by.y * along_c; };
    const std::uint32_t half = unit == Stamp::kLevelUnit ? Stamp::kLevelUnit / 2 : 0;
    stamp.channels[channel] = {wrapped(first + change(start)) + half, wrapped(change(across)),
                               wrapped(change(down))};
  }
  return true;
}

template <int Last>
[[gnu::flatten]] bool set_up(const Outline& outline, const Shader& shader, Stamp& stamp) {
  const DisplayList& list = outline.list;
  const Interval columns = outline.item.bounds.columns;
  const FixedPoint origin = list.sampling.sample(columns.begin, outline.rows.begin);
  const auto vertex = [&](int corner) {
    const FixedPoint at = list.vertices[list.corners[outline.item.first_corner + corner].vertex()];
    return FixedPoint{at.x - origin.x, at.y - origin.y};
  };
  const FixedPoint a = vertex(0);
  const FixedPoint b = vertex(1);
  const FixedPoint c = vertex(2);
  const EdgeFunction to_a(b, c);
  const EdgeFunction to_b(c, a);
  const EdgeFunction to_c(a, b);
  const Fixed area = to_a.start + to_b.start + to_c.start;

  const Sampling sampling = list.sampling;
  const Fixed flip = area >> 63;
  stamp.edges[0] = to_a.ramp(flip, sampling);
  stamp.edges[1] = to_b.ramp(flip, sampling);
  stamp.edges[2] = to_c.ramp(flip, sampling);
  stamp.x = columns.begin;
  stamp.y = outline.rows.begin;
  stamp.width = columns.size();
  stamp.height = outline.rows.size();
  return Last == 0 || fit_channels<Last>(outline, shader, to_b, to_c, area, stamp);
}

}  // namespace

StampSetUp stamp_set_up_for(Interval channels) {
  if (channels.empty()) return set_up<0>;
  if (channels.end <= red) return set_up<red>;
  return channels.end <= weight ? set_up<weight> : set_up<alpha>;
}

}  // namespace pgon
