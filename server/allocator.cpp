// Tunes memory allocation for the whole program. A large job's time would otherwise go into page
// faults, on memory that glibc maps afresh for each big array and hands back right after.

#include "server/allocator.h"

#include <malloc.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <new>

#include "engine/core/thread_pool.h"
#include "server/system/memory.h"

void pgon::tune_allocator() {
  constexpr std::int64_t kMiB = 1 << 20;
  // Each arena keeps some freed memory for the next job: together, a sixteenth of what there is.
  const int arenas = 2 * usable_cores();
  const auto kept = int(std::clamp(usable_memory() / 16 / arenas, 2 * kMiB, 256 * kMiB));
  mallopt(M_ARENA_MAX, arenas);
  mallopt(M_TRIM_THRESHOLD, kept);
  mallopt(M_MMAP_THRESHOLD, std::min<int>(kept / 2, 32 * kMiB));
}

// A sanitizer has its own operators, and checks more with them.
#ifndef PGON_SANITIZED

void* operator new(std::size_t size) {
  constexpr std::size_t kHugePage = 2 << 20;
  // A block of whole huge pages takes no small ones at its ends. It grows by a third at most.
  const bool huge = size >= kHugePage * 3 / 4;
  const std::size_t pages = (size + kHugePage / 2) / kHugePage;
  void* block = nullptr;
  if (!huge) {
    block = std::malloc(size);
  } else if (posix_memalign(&block, kHugePage, std::max(size, pages * kHugePage)) == 0) {
    madvise(block, pages * kHugePage, MADV_HUGEPAGE);  // only a hint, so it may fail
  }
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void operator delete(void* block) noexcept {
  std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
  std::free(block);
}

#endif
