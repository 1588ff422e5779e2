#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <utility>
#include <vector>

namespace pgon {

// Leaves new elements uninitialised where the standard allocator would zero them.
template <class T>
struct UninitializedAllocator : std::allocator<T> {
  template <class U>
  void construct(U* slot) {
    ::new (static_cast<void*>(slot)) U;
  }
  template <class U, class... Args>
  void construct(U* slot, Args&&... args) {
    std::construct_at(slot, std::forward<Args>(args)...);
  }
};

// A vector for bulk data that is written right after `resize`.
template <class T>
using Buffer = std::vector<T, UninitializedAllocator<T>>;

}  // namespace pgon
