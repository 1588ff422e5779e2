#include "engine/render/downsampler.h"

#include <array>

#include "engine/core/vector_target.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/render/downsampler.cpp"
#include <hwy/foreach_target.h>

#include "engine/paint/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE {
namespace {

// A row is reduced in pieces of this many pixels, whose sums stay in the first-level cache.
constexpr int kPiece = 64;
using Sums = std::array<std::uint32_t, kPiece * kMaxAntialias + 2 * kLanes>;

// A run of pixels, as `size` rows of `size` times as many samples.
struct Blocks {
  const Pixel* samples;
  std::ptrdiff_t stride;
  int size;
  int count;
};

HWY_INLINE Pixels truncated(Floats values) {
  return hn::BitCast(kPixels, hn::ConvertTo(kInts, values));
}

HWY_INLINE Pixels load(const Sums& sums, int index) {
  return hn::LoadU(kPixels, &sums[index]);
}

// Replaces sums of columns by sums of blocks.
HWY_INLINE void add_across(Sums& sums, const Blocks& blocks) {
  int size = blocks.size;
#if HWY_TARGET != HWY_SCALAR
  for (; size % 2 == 0; size /= 2) {
    for (int i = 0; i < blocks.count * size / 2; i += kLanes) {
      const Pixels low = load(sums, 2 * i);
      const Pixels high = load(sums, 2 * i + kLanes);
      hn::StoreU(hn::ConcatEven(kPixels, high, low) + hn::ConcatOdd(kPixels, high, low), kPixels,
                 &sums[i]);
    }
  }
#endif
  if (size == 1) return;
  for (int block = 0; block < blocks.count; ++block) {
    std::uint32_t sum = 0;
    for (int i = 0; i < size; ++i) sum += sums[block * size + i];
    sums[block] = sum;
  }
}

// The sum of 256 levels fits in 16 bits, so two channels share a lane.
void average_opaque(const Blocks& blocks, std::array<Sums, 4>& sums, Pixel* pixels) {
  Sums& red_blue = sums[0];
  Sums& green_alpha = sums[1];
  for (int x = 0; x < blocks.count * blocks.size; x += kLanes) {
    Pixels total = hn::Zero(kPixels);
    Pixels odd = hn::Zero(kPixels);
    const Pixel* sample = blocks.samples + x;
    for (int row = 0; row < blocks.size; ++row, sample += blocks.stride) {
      const Pixels value = hn::LoadU(kPixels, sample);
      total = total + value;
      odd = odd + (hn::ShiftRight<8>(value) & hn::Set(kPixels, 0x00ff00ffU));
    }
    hn::StoreU(total - hn::ShiftLeft<8>(odd), kPixels, &red_blue[x]);
    hn::StoreU(odd, kPixels, &green_alpha[x]);
  }
  add_across(red_blue, blocks);
  add_across(green_alpha, blocks);
  // Any other mean is at least 1/512 from a half, so the extra 1/1024 only takes halves up.
  const Floats share = all(1 / float(blocks.size * blocks.size));
  const auto mean = [&](Pixels sum) HWY_ATTR { return to_floats(sum) * share + all(0x1p-10F); };
  const Pixels low = hn::Set(kPixels, 0xffffU);
  for (int x = 0; x < blocks.count; x += kLanes) {
    const Pixels two = load(red_blue, x);
    hn::StoreU(pack_opaque(mean(two & low), mean(load(green_alpha, x) & low),
                           mean(hn::ShiftRight<16>(two))),
               kPixels, pixels + x);
  }
}

// A sum of 256 products of a level and an alpha is below 2^24, so a float holds it.
void average_translucent(const Blocks& blocks, std::array<Sums, 4>& sums, Pixel clear,
                         Pixel* pixels) {
  const Pixels byte = hn::Set(kPixels, 255);
  for (int x = 0; x < blocks.count * blocks.size; x += kLanes) {
    Colors sum{all(0), all(0), all(0), all(0)};
    const Pixel* sample = blocks.samples + x;
    for (int row = 0; row < blocks.size; ++row, sample += blocks.stride) {
      const Pixels value = hn::LoadU(kPixels, sample);
      const Floats a = to_floats(hn::ShiftRight<24>(value));
      sum = {sum.r + a * to_floats(value & byte),
             sum.g + a * to_floats(hn::ShiftRight<8>(value) & byte),
             sum.b + a * to_floats(hn::ShiftRight<16>(value) & byte), sum.a + a};
    }
    hn::StoreU(truncated(sum.r), kPixels, &sums[0][x]);
    hn::StoreU(truncated(sum.g), kPixels, &sums[1][x]);
    hn::StoreU(truncated(sum.b), kPixels, &sums[2][x]);
    hn::StoreU(truncated(sum.a), kPixels, &sums[3][x]);
  }
  for (Sums& channel : sums) add_across(channel, blocks);
  for (int x = 0; x < blocks.count; x += kLanes) {
    const Floats a = to_floats(load(sums[3], x));
    const auto level = [&](int channel, Floats divisor) HWY_ATTR {
      return truncated(to_floats(load(sums[channel], x)) / divisor + all(0.5F));
    };
    const Floats weight = hn::Max(a, all(1));
    const Pixels color = level(0, weight) | hn::ShiftLeft<8>(level(1, weight)) |
                         hn::ShiftLeft<16>(level(2, weight)) |
                         hn::ShiftLeft<24>(level(3, all(float(blocks.size * blocks.size))));
    const auto empty = hn::RebindMask(kPixels, a == all(0));
    hn::StoreU(hn::IfThenElse(empty, hn::Set(kPixels, clear), color), kPixels, pixels + x);
  }
}

void average_band(const Band& samples, const DisplayList& list, std::ptrdiff_t stride,
                  Pixel* pixels) {
  const int size = list.antialias;
  const int width = samples.width / size;
  std::array<Sums, 4> sums{};
  for (int y = samples.rows.begin; y < samples.rows.end; y += size, pixels += stride) {
    for (int x = 0; x < width; x += kPiece) {
      const Blocks blocks{&samples.row(y)[x * size], samples.stride, size,
                          std::min(kPiece, width - x)};
      if (list.background.a == 1) {
        average_opaque(blocks, sums, pixels + x);
      } else {
        average_translucent(blocks, sums, to_pixel(list.background), pixels + x);
      }
    }
  }
}

}  // namespace
}  // namespace pgon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgon {

void Downsampler::begin(const BandPlan& plan, int slots) {
  const int size = list_.antialias;
  plan_ = {plan.width / size, plan.height / size, plan.band_height / size};
  if (size > 1) pixels_.resize(slots);
  sink_.begin(plan_, slots);
}

void Downsampler::take(const Band& band, int slot) {
  if (list_.antialias == 1) return sink_.take(band, slot);
  const std::ptrdiff_t stride = (plan_.width + 15) / 16 * 16;
  Buffer<Pixel>& pixels = pixels_[slot];
  if (pixels.empty()) {
    const std::size_t size = stride * plan_.band_height + 64;
    job_.reserve(std::int64_t(size * sizeof(Pixel)));
    pixels.resize(size, 0);
  }
  PGON_DISPATCH(average_band)(band, list_, stride, pixels.data());
  const Interval rows{band.rows.begin / list_.antialias, band.rows.end / list_.antialias};
  sink_.take({band.index, rows, plan_.width, stride, pixels.data()}, slot);
}

}  // namespace pgon
#endif
