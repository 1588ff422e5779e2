#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/scene/settings.h"

namespace pgon {

// A screen coordinate in 1/kGrid of a pixel. Every decimal of six places and every multiple of
// 1/256 is a whole number of them.
using Fixed = std::int64_t;
__extension__ using Int128 = __int128;

inline constexpr Fixed kGrid = 4'000'000;
inline constexpr Fixed kMaxCoordinate = 1'000'000;  // in pixels

struct FixedPoint {
  Fixed x, y;

  auto operator<=>(const FixedPoint&) const = default;
};

// Twice the shoelace area of a triangle.
inline Int128 turn_of(FixedPoint a, FixedPoint b, FixedPoint c) {
  return Int128{b.x - a.x} * (c.y - a.y) - Int128{b.y - a.y} * (c.x - a.x);
}

// The least box that holds some points.
struct Extent {
  FixedPoint low, high;
};

// Added to a double below 2^51, this rounds it to an integer and leaves that in the low bits.
inline constexpr double kRounder = 0x1.8p52;

// For a positive divisor.
template <class T>
constexpr T floor_div(T dividend, T divisor) {
  return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

template <class T>
constexpr T ceil_div(T dividend, T divisor) {
  return dividend / divisor + (dividend % divisor > 0 ? 1 : 0);
}

// floor(value / kGrid) for |value| < 2^61, as one unsigned multiplication.
constexpr std::int64_t floor_pixel(Fixed value) {
  constexpr std::int64_t kBias = std::int64_t{1} << 40;
  return std::int64_t(std::uint64_t(value + kBias * kGrid) / kGrid) - kBias;
}

// A half-open interval of rows or columns.
struct Interval {
  int begin, end;

  int size() const { return end - begin; }
  bool empty() const { return end <= begin; }
  bool contains(int value) const { return begin <= value && value < end; }
  bool operator==(const Interval&) const = default;
};

inline Interval intersect(Interval a, Interval b) {
  return {std::max(a.begin, b.begin), std::min(a.end, b.end)};
}

struct Box {
  Interval columns, rows;

  bool empty() const { return columns.empty() || rows.empty(); }
};

// From the least beginnings to the greatest ends.
inline Box hull(const Box& a, const Box& b) {
  return {{std::min(a.columns.begin, b.columns.begin), std::max(a.columns.end, b.columns.end)},
          {std::min(a.rows.begin, b.rows.begin), std::max(a.rows.end, b.rows.end)}};
}

// A run of pixels in row y; `end` is excluded.
struct Span {
  int y, begin, end;

  auto operator<=>(const Span&) const = default;
};

// Where pixels are sampled, and which way a sample on an edge falls.
struct Sampling {
  Fixed offset = 0;  // of the sample from its pixel's corner, in x and in y
  int x_tie = 0;     // 1 if shapes own samples on their high-x edges, not their low-x ones
  int y_tie = 0;

  Sampling() = default;
  Sampling(Sample sample, Ties ties)
      : offset(sample == Sample::center ? kGrid / 2 : 0),
        x_tie(ties == Ties::xmax_ymin || ties == Ties::xmax_ymax ? 1 : 0),
        y_tie(ties == Ties::xmin_ymax || ties == Ties::xmax_ymax ? 1 : 0) {}

  FixedPoint sample(int x, int y) const { return {x * kGrid + offset, y * kGrid + offset}; }

  // The first column or row whose sample counts as past the coordinate. So an edge crosses the
  // rows from first_row(y_min) up to first_row(y_max).
  int first_column(Fixed x) const { return int(floor_pixel(x - offset + x_tie + kGrid - 1)); }
  int first_row(Fixed y) const { return int(floor_pixel(y - offset + y_tie + kGrid - 1)); }
};

}  // namespace pgon
