#include "api/formats/row_bytes.h"

#include "engine/core/vector_target.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "api/formats/row_bytes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// The shuffle that drops alpha works within 128 bits, so three channels go four pixels at a time.
template <int Channels, bool Up>
void pack(std::span<const Pixel> row, const Pixel* above, std::uint8_t* out) {
#if HWY_TARGET == HWY_SCALAR
  for (std::size_t x = 0; x < row.size(); ++x) {
    for (int i = 0; i < Channels; ++i) {
      *out++ = std::uint8_t(channel_of(row[x], i) - (Up ? channel_of(above[x], i) : 0));
    }
  }
#else
  constexpr hn::CappedTag<Pixel, Channels == 3 ? 4 : 16> kPixels;
  constexpr hn::Repartition<std::uint8_t, decltype(kPixels)> kBytes;
  constexpr hn::Rebind<std::uint8_t, decltype(kPixels)> kFirstBytes;
  alignas(16) static constexpr std::uint8_t kDropAlpha[16] = {0, 1, 2,  4,  5,  6,
                                                              8, 9, 10, 12, 13, 14};
  const std::size_t lanes = hn::Lanes(kPixels);
  for (std::size_t x = 0; x < row.size(); x += lanes, out += Channels * lanes) {
    auto bytes = hn::BitCast(kBytes, hn::LoadU(kPixels, row.data() + x));
    if (Up) bytes = bytes - hn::BitCast(kBytes, hn::LoadU(kPixels, above + x));
    if constexpr (Channels == 1) {
      hn::StoreU(hn::TruncateTo(kFirstBytes, hn::BitCast(kPixels, bytes)), kFirstBytes, out);
    } else if constexpr (Channels == 3) {
      hn::StoreU(hn::TableLookupBytes(bytes, hn::Load(kBytes, kDropAlpha)), kBytes, out);
    } else {
      hn::StoreU(bytes, kBytes, out);
    }
  }
#endif
}

template <int Channels>
void pack_channels(std::span<const Pixel> row, const Pixel* above, std::uint8_t* out) {
  (above != nullptr ? pack<Channels, true> : pack<Channels, false>)(row, above, out);
}

void pack_any(std::span<const Pixel> row, const Pixel* above, int channels, std::uint8_t* out) {
  (channels == 1   ? pack_channels<1>
   : channels == 3 ? pack_channels<3>
                   : pack_channels<4>)(row, above, out);
}

}  // namespace
}  // namespace pgon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgon {

void pack_row(std::span<const Pixel> row, const Pixel* above, int channels, std::uint8_t* out) {
  PGON_DISPATCH(pack_any)(row, above, channels, out);
}

}  // namespace pgon
#endif
