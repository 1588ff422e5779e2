#pragma once

#include <cstdint>
#include <span>

#include "engine/scene/display_list.h"

namespace pgon {

// For a loop that has come to `items[at]`. The items of a band or a row lie scattered in memory,
// three loads deep, so each load is started some items early. GCC would drop a call that only
// prefetches.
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
  const std::uint32_t vertex = list.corners[next.first_corner].vertex();
  for (const std::uint32_t near : {vertex, vertex + 2}) {
    __builtin_prefetch(list.vertices.data() + near);
    if (!list.z.empty()) __builtin_prefetch(list.z.data() + near);
    if (!list.colors.empty()) __builtin_prefetch(list.colors.data() + near);
  }
}

}  // namespace pgon
