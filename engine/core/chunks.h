#pragma once

#include <algorithm>
#include <cstddef>

#include "engine/core/job.h"
#include "engine/core/range.h"

namespace pgon {

// Light elements, such as points or faces, that one thread takes at a time.
inline constexpr std::uint32_t kChunk = 8192;

inline std::size_t chunk_count(std::size_t elements) {
  return (elements + kChunk - 1) / kChunk;
}

// Calls `visit(Range)` for each chunk of `count` elements, on several threads if there are several.
template <class Visit>
void for_each_chunk(const Job& job, std::size_t count, Visit&& visit) {
  if (count <= kChunk) return visit(Range{0, std::uint32_t(count)});
  job.parallel_for(int(chunk_count(count)), [&](int chunk, int /*slot*/) {
    const std::uint32_t first = chunk * kChunk;
    visit(Range{first, std::min(kChunk, std::uint32_t(count) - first)});
  });
}

}  // namespace pgon
