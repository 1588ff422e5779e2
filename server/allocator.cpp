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
  constexpr std::size_t kPage = 4096;
  char* const block = static_cast<char*>(std::malloc(size));
  if (block == nullptr) throw std::bad_alloc();
  if (size >= kHugePage) {
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(block) % kPage;
    madvise(block - offset, size + offset, MADV_HUGEPAGE);  // only a hint, so it may fail
  }
  return block;
}

void operator delete(void* block) noexcept {
  std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
  std::free(block);
}

#endif
