#pragma once

#include <cstdint>
#include <span>

#include "engine/scene/display_list.h"

namespace pgon {

// GCC would drop a call that only prefetches, so these are inlined.
[[gnu::always_inline]] inline void prefetch_vertex(const DisplayList& list, std::uint32_t vertex) {
  __builtin_prefetch(list.vertices.data() + vertex);
  if (!list.z.empty()) __builtin_prefetch(list.z.data() + vertex);
  if (!list.inverse_w.empty()) __builtin_prefetch(list.inverse_w.data() + vertex);
  if (!list.colors.empty()) __builtin_prefetch(list.colors.data() + vertex);
}

// For a loop that has come to `items[at]`. The items of a band or a row lie scattered in memory,
// three loads deep, so each load is started some items early.
[[gnu::always_inline]] inline void prefetch_ahead(const DisplayList& list,
                                                  std::span<const std::uint32_t> items,
                                                  std::size_t at) {
  constexpr std::size_t kAhead = 8;
  if (at + 3 * kAhead >= items.size()) return;
  const auto* const far = reinterpret_cast<const char*>(&list.items[items[at + 3 * kAhead]]);
  __builtin_prefetch(far);
  __builtin_prefetch(far + sizeof(Item) - 1);
  __builtin_prefetch(list.corners.data() + list.items[items[at + 2 * kAhead]].first_corner);
  const Item& next = list.items[items[at + kAhead]];
  if (next.corner_count == 0) return;
  const Corner* const corners = &list.corners[next.first_corner];
  prefetch_vertex(list, corners[0].vertex());
  prefetch_vertex(list, corners[next.corner_count / 2].vertex());
}

}  // namespace pgon
