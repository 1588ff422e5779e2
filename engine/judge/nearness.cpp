#include "engine/judge/nearness.h"

#include <cmath>
#include <tuple>

namespace pgon {

bool EdgeKey::is_plain() const {
  if (first.y == second.y) return false;
  if (first.x == second.x) return true;
  constexpr Fixed kStep = kGrid / 256;
  return second.x - first.x == std::abs(second.y - first.y) && first.x % kStep == 0 &&
         first.y % kStep == 0 && second.x % kStep == 0;
}

std::pair<double, double> part_near(Fixed from, Fixed to, Fixed center, Fixed slack) {
  if (from == to) return {0, 1};
  const auto at = [&](Fixed value) {
    return std::clamp(double(value - from) / double(to - from), 0.0, 1.0);
  };
  return std::minmax({at(center - slack), at(center + slack)});
}

Interval columns_near(const DisplayList& list, FixedPoint a, FixedPoint b, int y, Fixed slack) {
  const Fixed sample_y = list.sampling.sample(0, y).y;
  if (!is_between(sample_y, a.y, b.y, slack)) return {0, 0};
  auto [left, right] = std::minmax({a.x, b.x});
  if (a.y != b.y) {
    const double slope = double(b.x - a.x) / double(b.y - a.y);
    const auto x_at = [&](Fixed height) {
      return a.x + Fixed(std::clamp(double(height - a.y) * slope, double(left - a.x),
                                    double(right - a.x)));
    };
    std::tie(left, right) = std::minmax({x_at(sample_y - slack), x_at(sample_y + slack)});
  }
  const Fixed reach = slack + 2;
  const Fixed offset = list.sampling.offset;
  return intersect(
      {int(floor_pixel(left - reach - offset)) + 1, int(floor_pixel(right + reach - offset)) + 1},
      {0, list.width});
}

Oval::Oval(const DisplayList& list, const Item& item) {
  const auto [low, high] = list.box_of(item);
  x = double(low.x + high.x) / (2 * kGrid);
  y = double(low.y + high.y) / (2 * kGrid);
  x_radius = double(high.x - low.x) / (2 * kGrid);
  y_radius = double(high.y - low.y) / (2 * kGrid);
}

std::optional<double> Oval::half_width(double distance) const {
  if (distance > y_radius) return std::nullopt;
  if (y_radius == 0) return x_radius;
  return x_radius / y_radius * std::sqrt((y_radius - distance) * (y_radius + distance));
}

}  // namespace pgon
