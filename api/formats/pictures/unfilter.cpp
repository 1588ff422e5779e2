#include "api/formats/pictures/unfilter.h"

#include <png.h>

#include <bit>
#include <cstdlib>
#include <cstring>

namespace pgon {
namespace {

// Four pixels, and one pixel's channels, in the vectors that every 64-bit processor has.
constexpr std::size_t kLanes = 4;
using Lanes = Pixel __attribute__((vector_size(16)));
using Bytes = std::uint8_t __attribute__((vector_size(16)));
using PixelBytes = std::uint8_t __attribute__((vector_size(4)));
using Channels = std::int16_t __attribute__((vector_size(8)));

template <class T>
T load(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

// Byte by byte, without carries.
Pixel add(Pixel a, Pixel b) {
  return std::bit_cast<Pixel>(std::bit_cast<PixelBytes>(a) + std::bit_cast<PixelBytes>(b));
}

Pixel average(Pixel a, Pixel b) {
  return (a & b) + ((a ^ b) >> 1 & 0x7f7f7f7f);
}

Pixel paeth(Pixel left, Pixel above, Pixel corner) {
  // In flat parts of a picture these settle it, without waiting for the pixel before.
  if (left == corner) return above;
  if (above == corner) return left;
  const auto widen = [](Pixel pixel) {
    return __builtin_convertvector(std::bit_cast<PixelBytes>(pixel), Channels);
  };
  const auto magnitude = [](Channels value) { return value > -value ? value : -value; };
  const Channels a = widen(left);
  const Channels b = widen(above);
  const Channels c = widen(corner);
  const Channels to_a = magnitude(b - c);
  const Channels to_b = magnitude(a - c);
  const Channels to_c = magnitude(a + b - c - c);
  const Channels nearest = (to_a <= to_b) & (to_a <= to_c) ? a : to_b <= to_c ? b : c;
  return std::bit_cast<Pixel>(__builtin_convertvector(nearest, PixelBytes));
}

template <int Size>
void unfilter(int filter, const std::uint8_t* bytes, const Pixel* above, Pixel* row,
              std::size_t width) {
  const auto stored = [bytes](std::size_t x) {
    return load<Pixel>(bytes + Size * x) & (~Pixel{0} >> (32 - 8 * Size));
  };
  const auto from_the_left = [&](const auto& predict) {
    Pixel left = 0;
    Pixel corner = 0;
    for (std::size_t x = 0; x < width; ++x) {
      const Pixel up = above[x];
      row[x] = left = add(stored(x), predict(left, up, corner));
      corner = up;
    }
  };
  if (filter == PNG_FILTER_VALUE_SUB) {
    from_the_left([](Pixel left, Pixel, Pixel) { return left; });
  } else if (filter == PNG_FILTER_VALUE_AVG) {
    from_the_left([](Pixel left, Pixel up, Pixel) { return average(left, up); });
  } else if (filter == PNG_FILTER_VALUE_PAETH) {
    from_the_left([](Pixel left, Pixel up, Pixel corner) { return paeth(left, up, corner); });
  } else {
    const Bytes keep = filter == PNG_FILTER_VALUE_UP ? ~Bytes{} : Bytes{};
    for (std::size_t x = 0; x < width; x += kLanes) {
      const Lanes own{stored(x), stored(x + 1), stored(x + 2), stored(x + 3)};
      const Bytes sum = std::bit_cast<Bytes>(own) + (load<Bytes>(above + x) & keep);
      std::memcpy(row + x, &sum, sizeof sum);
    }
  }
}

}  // namespace

Unfilter::Unfilter(int width, int channels)
    : channels_(channels), row_(width + kLanes), above_(width + kLanes) {}

void Unfilter::next(int filter, const std::uint8_t* bytes, const Pixel* palette,
                    std::span<Pixel> out) {
  row_.swap(above_);
  const Pixel* const row = row_.data();
  (channels_ == 1   ? unfilter<1>
   : channels_ == 3 ? unfilter<3>
                    : unfilter<4>)(filter, bytes, above_.data(), row_.data(), out.size());
  if (channels_ == 1) {
    for (std::size_t x = 0; x < out.size(); ++x) out[x] = palette[row[x]];
    return;
  }
  const Pixel opaque = channels_ == 3 ? make_pixel(0, 0, 0) : 0;
  const auto finished = [&](std::size_t x) {
    const Lanes pixels = load<Lanes>(row + x) | opaque;
    return pixels >> 24 != 0 ? pixels : 0;
  };
  std::size_t x = 0;
  for (; x + kLanes <= out.size(); x += kLanes) {
    const Lanes pixels = finished(x);
    std::memcpy(&out[x], &pixels, sizeof pixels);
  }
  for (; x < out.size(); ++x) out[x] = finished(x)[0];
}

}  // namespace pgon
