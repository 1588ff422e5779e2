#pragma once

#include <cstdint>
#include <span>

namespace pgon {

// A run of elements in a flat array.
struct Range {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  std::uint32_t end() const { return first + count; }

  template <class Array>
  auto of(const Array& array) const {
    return std::span(array).subspan(first, count);
  }
};

}  // namespace pgon
