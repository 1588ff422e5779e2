// What the painters' kernels share: one lane for each pixel. Included once for each vector target.

#include "engine/scan/varyings.h"

#if defined(PGON_PAINT_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PGON_PAINT_LANES_INL_H
#undef PGON_PAINT_LANES_INL_H
#else
#define PGON_PAINT_LANES_INL_H
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, 16>;
using PixelTag = hn::RebindToUnsigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Pixels = hn::Vec<PixelTag>;
using LaneMask = hn::Mask<FloatTag>;
inline constexpr FloatTag kFloats;
inline constexpr PixelTag kPixels;
inline constexpr hn::RebindToSigned<FloatTag> kInts;
inline constexpr int kLanes = int(hn::MaxLanes(kFloats));

HWY_INLINE Floats all(float value) {
  return hn::Set(kFloats, value);
}

HWY_INLINE Floats to_floats(Pixels values) {
  return hn::ConvertTo(kFloats, hn::BitCast(kInts, values));
}

// Before AVX-512 a masked store is slower than storing the other lanes back, which is safe
// because a band belongs to one thread.
template <class Tag>
HWY_INLINE void store_where(hn::Mask<Tag> mask, hn::Vec<Tag> value, Tag tag, hn::TFromD<Tag>* to) {
#if HWY_TARGET == HWY_AVX3
  hn::BlendedStore(value, mask, tag, to);
#else
  hn::StoreU(hn::IfThenElse(mask, value, hn::LoadU(tag, to)), tag, to);
#endif
}

// From the low bits.
template <class Tag>
HWY_INLINE hn::Mask<Tag> mask_of(Tag tag, std::uint64_t bits) {
  return hn::LoadMaskBits(tag, reinterpret_cast<const std::uint8_t*>(&bits));
}

// Paints those of 64 pixels that have a bit.
HWY_INLINE void paint_word(std::uint64_t covered, Pixels inks, Pixel* pixels) {
  if (kLanes < 16 && covered == ~std::uint64_t{0}) {
#pragma GCC unroll 8
    for (int lane = 0; lane < 64; lane += kLanes) hn::StoreU(inks, kPixels, pixels + lane);
    return;
  }
#pragma GCC unroll 8
  for (int lane = 0; lane < 64; lane += kLanes) {
    store_where(mask_of(kPixels, covered >> lane), inks, kPixels, pixels + lane);
  }
}

// `to` is aligned and `count` a multiple of 16.
template <class Tag>
HWY_INLINE void fill(Tag tag, hn::TFromD<Tag>* to, std::ptrdiff_t count, hn::TFromD<Tag> value) {
  const auto values = hn::Set(tag, value);
  for (std::ptrdiff_t i = 0; i < count; i += kLanes) hn::Store(values, tag, to + i);
}

// Rounds a level of 0..255 into the low byte of each lane. The top byte holds an exponent.
HWY_INLINE Pixels round_level(Floats level) {
  return hn::BitCast(kPixels, level + all(0x1p23F));
}

HWY_INLINE Pixels pack_opaque(Floats r, Floats g, Floats b) {
  return round_level(r) | hn::ShiftLeft<8>(round_level(g)) | hn::ShiftLeft<16>(round_level(b)) |
         hn::Set(kPixels, 0xff000000U);
}

// Colours in levels and alpha in 0..1.
struct Colors {
  Floats r, g, b, a;
};

// A span's colours, given `value(channel)` for its lanes, and zero outside `inside`.
template <class Value>
HWY_INLINE Colors fragment_colors(const Value& value, LaneMask inside, bool perspective) {
  const Floats scale = perspective ? all(1) / value(weight) : all(1);
  return {hn::IfThenElseZero(inside, value(red) * scale),
          hn::IfThenElseZero(inside, value(green) * scale),
          hn::IfThenElseZero(inside, value(blue) * scale),
          hn::IfThenElseZero(inside, hn::Min(value(alpha) * scale, all(1)))};
}

HWY_INLINE Colors premultiplied(const Color& color) {
  const double opacity = flat_level(color.a) / 255;
  const auto level = [&](float value) { return float(flat_level(value) * opacity); };
  return {all(level(color.r)), all(level(color.g)), all(level(color.b)), all(float(opacity))};
}

// Rounds premultiplied colours to pixels, once all layers are in.
HWY_INLINE Pixels pack_blended(const Colors& sum, const Color& background) {
  const auto limited = [](Floats level) HWY_ATTR { return hn::Min(level, all(255)); };
  if (background.a == 1) return pack_opaque(limited(sum.r), limited(sum.g), limited(sum.b));
  const Floats scale = all(1) / sum.a;
  const Pixels color =
      pack_opaque(limited(sum.r * scale), limited(sum.g * scale), limited(sum.b * scale));
  const Pixels opacity = hn::ShiftLeft<24>(round_level(limited(sum.a * all(255))));
  const auto clear = hn::RebindMask(kPixels, sum.a < all(0x1p-100F));
  return hn::IfThenElse(clear, hn::Set(kPixels, to_pixel(background)),
                        color & (opacity | hn::Set(kPixels, 0xffffffU)));
}

}  // namespace pgon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
