#include "api/formats/pictures/unfilter.h"

#include <png.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "engine/core/vector_target.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "api/formats/pictures/unfilter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE {
namespace {

// The compiler's own vectors, because Highway's scalar target cannot see a pixel as four bytes.
constexpr int kLanes = HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3 ? 8 : 4;
using Lanes = Pixel __attribute__((vector_size(4 * kLanes)));
using Bytes = std::uint8_t __attribute__((vector_size(4 * kLanes)));

// Rows that go through `unfilter` together.
constexpr int kRows = 2 * kLanes;
static_assert(Unfilter::kGroup % kRows == 0);

// The lanes `lane(0)`, `lane(1)` and so on.
template <class Lane, int... Index>
HWY_INLINE Lanes lanes_of(const Lane& lane, std::integer_sequence<int, Index...> /*all*/) {
  return Lanes{lane(Index)...};
}
constexpr std::make_integer_sequence<int, kLanes> kAll;

// Each lane moves up by one, and the last of `before` comes first.
template <int... Index>
HWY_INLINE Lanes slide(Lanes before, Lanes lanes, std::integer_sequence<int, Index...> /*all*/) {
  return __builtin_shufflevector(before, lanes, (kLanes - 1 + Index)...);
}

template <class T>
T load(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

// A row as it is stored. A pixel's bytes beyond its channels mean nothing, and affect no others.
template <int Size>
Pixel stored_at(const std::uint8_t* row, std::ptrdiff_t x) {
  return load<Pixel>(row + 1 + Size * x);
}

Bytes gap(Bytes a, Bytes b) {
  return (a > b ? a : b) - (a < b ? a : b);
}

[[gnu::always_inline]] inline Bytes paeth(Bytes left, Bytes above, Bytes corner) {
  const Bytes to_left = gap(above, corner);
  const Bytes to_above = gap(left, corner);
  // If both lie on one side of the corner, the corner is the farthest of the three.
  const Bytes to_corner = gap(to_left, to_above) | Bytes((left >= corner) == (above >= corner));
  const Bytes least = to_above < to_corner ? to_above : to_corner;
  return to_left <= least ? left : to_above == least ? above : corner;
}

struct Group {
  std::array<const std::uint8_t*, kRows> stored;
  const Pixel* above;
  std::array<Pixel*, kRows> out;
};

// A pixel depends on the one before it, so a row cannot be vectorised along its length. Instead
// each lane takes a row, one pixel behind the lane above.
template <int Size>
class Wavefront {
 public:
  Wavefront(const Group& group, int first) : first_(first) {
    for (int i = 0; i < kLanes; ++i) filters_[i] = *group.stored[first + i];
  }

  Lanes latest() const { return left_; }

  // `x` is the column of the group's first row, and `over` ends with the pixel above this one's
  // first.
  template <bool Starting>
  [[gnu::always_inline]] void step(const Group& group, int x, Lanes over) {
    const auto lane = [&](int i) {
      const int row = first_ + i;
      return Starting && x < row ? 0 : stored_at<Size>(group.stored[row], x - row);
    };
    const auto only = [&](Pixel filter, Lanes value)
                          HWY_ATTR { return filters_ == filter ? value : 0; };
    const Lanes above = slide(over, left_, kAll);
    const Lanes mean = (left_ & above) + ((left_ ^ above) >> 1 & 0x7f7f7f7f);
    const auto nearest = Lanes(paeth(Bytes(left_), Bytes(above), Bytes(corner_)));
    const Lanes predicted = only(PNG_FILTER_VALUE_SUB, left_) | only(PNG_FILTER_VALUE_UP, above) |
                            only(PNG_FILTER_VALUE_AVG, mean) |
                            only(PNG_FILTER_VALUE_PAETH, nearest);
    left_ = Lanes(Bytes(lanes_of(lane, kAll)) + Bytes(predicted));
    corner_ = above;
#pragma GCC unroll 8
    for (int i = 0; i < kLanes; ++i) group.out[first_ + i][x - first_ - i] = left_[i];
  }

 private:
  int first_;
  Lanes filters_{}, left_{}, corner_{};
};

// Each step waits for the one before it, so two fronts take little longer than one.
template <int Size>
[[gnu::flatten]] void unfilter_together(const Group group, int width) {
  Wavefront<Size> upper(group, 0);
  Wavefront<Size> lower(group, kLanes);
  const auto step = [&]<bool Starting>(int x) HWY_ATTR {
    lower.template step<Starting>(group, x, upper.latest());
    upper.template step<Starting>(group, x, load<Lanes>(group.above + x - (kLanes - 1)));
  };
  for (int x = 0; x < kRows - 1; ++x) step.template operator()<true>(x);
  for (int x = kRows - 1; x < width + kRows - 1; ++x) step.template operator()<false>(x);
}

// For the filters None and Up, which do not look to the left.
template <int Size>
void unfilter_alone(const std::uint8_t* stored, const Pixel* above, Pixel* out, int width) {
  const Bytes keep = *stored == PNG_FILTER_VALUE_UP ? ~Bytes{} : Bytes{};
  for (int x = 0; x < width; x += kLanes) {
    const auto at = [&](int lane) { return stored_at<Size>(stored, x + lane); };
    const Bytes sum = Bytes(lanes_of(at, kAll)) + (load<Bytes>(above + x) & keep);
    std::memcpy(out + x, &sum, sizeof sum);
  }
}

template <int Size>
void unfilter(const Group& group, int width) {
  const auto looks_left = [](const std::uint8_t* row) {
    return *row != PNG_FILTER_VALUE_NONE && *row != PNG_FILTER_VALUE_UP;
  };
  if (std::ranges::any_of(group.stored, looks_left)) return unfilter_together<Size>(group, width);
  for (int i = 0; i < kRows; ++i) {
    unfilter_alone<Size>(group.stored[i], i > 0 ? group.out[i - 1] : group.above, group.out[i],
                         width);
  }
}

void finish(const Pixel* row, std::size_t width, int channels, const Pixel* palette, Pixel* out) {
  if (channels == 1) {
    for (std::size_t x = 0; x < width; ++x) out[x] = palette[row[x] & 255];
    return;
  }
  const Pixel opaque = channels == 3 ? make_pixel(0, 0, 0) : 0;
  const auto finished = [&](std::size_t x) HWY_ATTR {
    const Lanes pixels = load<Lanes>(row + x) | opaque;
    return pixels >> 24 != 0 ? pixels : 0;
  };
  std::size_t x = 0;
  for (; x + kLanes <= width; x += kLanes) {
    const Lanes pixels = finished(x);
    std::memcpy(&out[x], &pixels, sizeof pixels);
  }
  for (; x < width; ++x) out[x] = finished(x)[0];
}

// `rows` has the row above, and then one for each of the group's.
void unfilter_group(const std::uint8_t* stored, int count, int width, int channels,
                    Pixel* const* rows) {
  for (int first = 0; first < count; first += kRows) {
    Group group{.above = rows[first]};
    for (int i = 0; i < kRows; ++i) {
      // Spare lanes repeat the last row, and their result is not used.
      group.stored[i] =
          stored + std::min(first + i, count - 1) * (std::size_t(width) * channels + 1);
      group.out[i] = rows[first + i + 1];
    }
    (channels == 1 ? unfilter<1> : channels == 3 ? unfilter<3> : unfilter<4>)(group, width);
  }
}

}  // namespace
}  // namespace pgon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgon {

// A row's pixels have this many spare ones on each side.
constexpr int kPadding = Unfilter::kGroup;

Unfilter::Unfilter(int width, int channels, const Pixel* palette)
    : width_(width), channels_(channels), palette_(palette) {
  for (std::vector<Pixel>& row : rows_) row.resize(width + 2 * kPadding);
}

void Unfilter::next(const std::uint8_t* rows, int count, Pixel* out) {
  std::array<Pixel*, kGroup + 1> own;
  for (std::size_t i = 0; i < own.size(); ++i) own[i] = &rows_[i][kPadding];
  PGON_DISPATCH(unfilter_group)(rows, count, int(width_), channels_, own.data());
  for (int i = 0; i < count; ++i) {
    PGON_DISPATCH(finish)(own[i + 1], width_, channels_, palette_, out + i * width_);
  }
  rows_[0].swap(rows_[count]);
}

}  // namespace pgon
#endif
