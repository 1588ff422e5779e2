// Vectors of doubles, for kernels of every kind. Included once for each vector target.

#if defined(PGON_CORE_DOUBLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PGON_CORE_DOUBLES_INL_H
#undef PGON_CORE_DOUBLES_INL_H
#else
#define PGON_CORE_DOUBLES_INL_H
#endif

#include <hwy/highway.h>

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

}  // namespace pgon::HWY_NAMESPACE::doubles
HWY_AFTER_NAMESPACE();

#endif
