#include "engine/core/vector_target.h"

#include <atomic>

namespace pgon {
namespace {

std::atomic<VectorTarget>& chosen_target() {
  static std::atomic<VectorTarget> target = supported_targets().back();
  return target;
}

}  // namespace

// Each target needs what hwy/ops/set_macros-inl.h lets the compiler use for it.
std::vector<VectorTarget> supported_targets() {
  std::vector<VectorTarget> targets{VectorTarget::baseline};
#if defined(__x86_64__)
#define PGON_HAS(feature) (__builtin_cpu_supports(feature) != 0)
  if (!(PGON_HAS("sse4.2") && PGON_HAS("pclmul") && PGON_HAS("aes"))) return targets;
  targets.push_back(VectorTarget::sse4);
  if (!(PGON_HAS("avx2") && PGON_HAS("bmi") && PGON_HAS("bmi2") && PGON_HAS("fma") &&
        PGON_HAS("f16c"))) {
    return targets;
  }
  targets.push_back(VectorTarget::avx2);
  if (PGON_HAS("avx512f") && PGON_HAS("avx512vl") && PGON_HAS("avx512dq") && PGON_HAS("avx512bw") &&
      PGON_HAS("avx512cd")) {
    targets.push_back(VectorTarget::avx512);
  }
#undef PGON_HAS
#endif
  return targets;
}

std::string_view name_of(VectorTarget target) {
  constexpr std::array<std::string_view, 4> kNames{"baseline", "SSE4", "AVX2", "AVX-512"};
  return kNames[std::size_t(target)];
}

VectorTarget current_target() {
  return chosen_target().load(std::memory_order_relaxed);
}

void set_current_target(VectorTarget target) {
  chosen_target() = target;
}

}  // namespace pgon
