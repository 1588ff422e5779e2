// Vectors of doubles, for kernels of every kind. Included once for each vector target.

#if defined(PGON_CORE_DOUBLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PGON_CORE_DOUBLES_INL_H
#undef PGON_CORE_DOUBLES_INL_H
#else
#define PGON_CORE_DOUBLES_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE::doubles {

namespace hn = hwy::HWY_NAMESPACE;

using Doubles = hn::CappedTag<double, 8>;
using Lanes = hn::Vec<Doubles>;
inline constexpr Doubles kDoubles;
inline constexpr int kLanes = int(hn::MaxLanes(kDoubles));

HWY_INLINE Lanes all(double value) {
  return hn::Set(kDoubles, value);
}

HWY_INLINE std::array<double, kLanes> spilled(Lanes lanes) {
  std::array<double, kLanes> values;
  hn::StoreU(lanes, kDoubles, values.data());
  return values;
}

// A bit for each lane.
HWY_INLINE unsigned bits_of(hn::Mask<Doubles> mask) {
  std::array<std::uint8_t, 8> bytes;
  hn::StoreMaskBits(kDoubles, mask, bytes.data());
  return bytes[0];
}

}  // namespace pgon::HWY_NAMESPACE::doubles
HWY_AFTER_NAMESPACE();

#endif
