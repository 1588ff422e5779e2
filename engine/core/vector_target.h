#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

// Chooses among the builds of a Highway kernel at run time. Highway's own chooser lives in its
// shared library, which calibrates a timer for 2.6 ms at every start; its headers need no library.
//
// A file of kernels includes this header before any of Highway's.

// NOLINTBEGIN(bugprone-macro-parentheses)
#if defined(__x86_64__)
// SSSE3 and the refinements of AVX-512 would add build time and no speed.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | (HWY_AVX3 - 1))
#else
#define HWY_COMPILE_ONLY_STATIC
#endif

// The build of `function`, declared in HWY_NAMESPACE, for the current target.
#define PGON_DISPATCH(function)                                                              \
  ::pgon::for_current_target<decltype(&HWY_STATIC_DISPATCH(function))>(                      \
      {&HWY_STATIC_DISPATCH(function), HWY_CHOOSE_SSE4(function), HWY_CHOOSE_AVX2(function), \
       HWY_CHOOSE_AVX3(function)})
// NOLINTEND(bugprone-macro-parentheses)

namespace pgon {

enum class VectorTarget { baseline, sse4, avx2, avx512 };

// Those that this processor runs, the best last.
std::vector<VectorTarget> supported_targets();
std::string_view name_of(VectorTarget target);

// The best one, unless a test or a benchmark has set another between renders.
VectorTarget current_target();
void set_current_target(VectorTarget target);

// A target below the compiler's baseline has no build of its own.
template <class Function>
Function for_current_target(const std::array<Function, 4>& builds) {
  const Function build = builds[std::size_t(current_target())];
  return build != nullptr ? build : builds[0];
}

}  // namespace pgon
