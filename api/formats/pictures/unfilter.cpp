#include "api/formats/pictures/unfilter.h"

#include <png.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace pgon {
namespace {

// Four pixels, in the vectors that every 64-bit processor has.
constexpr int kLanes = 4;
using Lanes = Pixel __attribute__((vector_size(16)));
using Bytes = std::uint8_t __attribute__((vector_size(16)));

static_assert(Unfilter::kGroup == kLanes);

// A row's pixels have this many spare ones on each side.
constexpr int kPadding = kLanes;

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
  const Bytes to_corner =
      gap(to_left, to_above) | std::bit_cast<Bytes>((left >= corner) == (above >= corner));
  const Bytes least = to_above < to_corner ? to_above : to_corner;
  return to_left <= least ? left : to_above == least ? above : corner;
}

struct Group {
  std::array<const std::uint8_t*, kLanes> stored;
  const Pixel* above;
  std::array<Pixel*, kLanes> out;
};

// A pixel depends on the one before it, so a row cannot be vectorised along its length. Instead
// each lane takes a row, one pixel behind the lane above.
template <int Size>
void unfilter_together(const Group group, int width) {
  const Lanes filters{*group.stored[0], *group.stored[1], *group.stored[2], *group.stored[3]};
  const auto only = [&](Pixel filter, Lanes value) { return filters == filter ? value : 0; };
  Lanes left{};
  Lanes corner{};
  const auto step = [&](int x, Lanes stored) {
    const Lanes above =
        __builtin_shufflevector(left, Lanes{}, 4, 0, 1, 2) | Lanes{group.above[x], 0, 0, 0};
    const Lanes mean = (left & above) + ((left ^ above) >> 1 & 0x7f7f7f7f);
    const auto nearest = std::bit_cast<Lanes>(paeth(
        std::bit_cast<Bytes>(left), std::bit_cast<Bytes>(above), std::bit_cast<Bytes>(corner)));
    const Lanes predicted = only(PNG_FILTER_VALUE_SUB, left) | only(PNG_FILTER_VALUE_UP, above) |
                            only(PNG_FILTER_VALUE_AVG, mean) |
                            only(PNG_FILTER_VALUE_PAETH, nearest);
    left = std::bit_cast<Lanes>(std::bit_cast<Bytes>(stored) + std::bit_cast<Bytes>(predicted));
    corner = above;
    group.out[0][x] = left[0];
    group.out[1][x - 1] = left[1];
    group.out[2][x - 2] = left[2];
    group.out[3][x - 3] = left[3];
  };
  for (int x = 0; x < width + kLanes - 1; ++x) {
    const auto lane = [&](int row) { return stored_at<Size>(group.stored[row], x - row); };
    step(x, x >= kLanes - 1 ? Lanes{lane(0), lane(1), lane(2), lane(3)}
                            : Lanes{lane(0), x >= 1 ? lane(1) : 0, x >= 2 ? lane(2) : 0, 0});
  }
}

// For the filters None and Up, which do not look to the left.
template <int Size>
void unfilter_alone(const std::uint8_t* stored, const Pixel* above, Pixel* out, int width) {
  const Bytes keep = *stored == PNG_FILTER_VALUE_UP ? ~Bytes{} : Bytes{};
  for (int x = 0; x < width; x += kLanes) {
    const auto at = [&](int lane) { return stored_at<Size>(stored, x + lane); };
    const Bytes sum =
        std::bit_cast<Bytes>(Lanes{at(0), at(1), at(2), at(3)}) + (load<Bytes>(above + x) & keep);
    std::memcpy(out + x, &sum, sizeof sum);
  }
}

template <int Size>
void unfilter(const Group& group, int width) {
  const auto looks_left = [](const std::uint8_t* row) {
    return *row != PNG_FILTER_VALUE_NONE && *row != PNG_FILTER_VALUE_UP;
  };
  if (std::ranges::any_of(group.stored, looks_left)) return unfilter_together<Size>(group, width);
  for (int i = 0; i < kLanes; ++i) {
    unfilter_alone<Size>(group.stored[i], i > 0 ? group.out[i - 1] : group.above, group.out[i],
                         width);
  }
}

}  // namespace

Unfilter::Unfilter(int width, int channels, const Pixel* palette)
    : width_(width), channels_(channels), palette_(palette) {
  for (std::vector<Pixel>& row : rows_) row.resize(width + 2 * kPadding);
}

void Unfilter::next(const std::uint8_t* rows, int count, Pixel* out) {
  Group group{.above = &rows_[0][kPadding]};
  for (int i = 0; i < kGroup; ++i) {
    // Spare lanes repeat the last row, and their result is not used.
    group.stored[i] = rows + std::min(i, count - 1) * (width_ * channels_ + 1);
    group.out[i] = &rows_[i + 1][kPadding];
  }
  (channels_ == 1 ? unfilter<1> : channels_ == 3 ? unfilter<3> : unfilter<4>)(group, int(width_));
  for (int i = 0; i < count; ++i) finish(group.out[i], out + i * width_);
  rows_[0].swap(rows_[count]);
}

void Unfilter::finish(const Pixel* row, Pixel* out) const {
  const std::size_t width = width_;
  if (channels_ == 1) {
    for (std::size_t x = 0; x < width; ++x) out[x] = palette_[row[x] & 255];
    return;
  }
  const Pixel opaque = channels_ == 3 ? make_pixel(0, 0, 0) : 0;
  const auto finished = [&](std::size_t x) {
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

}  // namespace pgon
