#pragma once

#include <cstddef>
#include <span>

#include "engine/core/buffer.h"
#include "engine/scene/color.h"

namespace pgon {

// A whole picture in memory, row after row.
struct Image {
  int width = 0;
  int height = 0;
  Buffer<Pixel> pixels;

  Image() = default;
  // Leaves the pixels unset.
  Image(int columns, int rows)
      : width(columns), height(rows), pixels(std::size_t(columns) * rows) {}
  Image(int columns, int rows, Pixel fill)
      : width(columns), height(rows), pixels(std::size_t(columns) * rows, fill) {}

  std::span<Pixel> row(int y) { return {&at(0, y), std::size_t(width)}; }
  std::span<const Pixel> row(int y) const { return {&at(0, y), std::size_t(width)}; }
  Pixel& at(int x, int y) { return pixels[std::size_t(y) * width + x]; }
  const Pixel& at(int x, int y) const { return pixels[std::size_t(y) * width + x]; }

  bool operator==(const Image&) const = default;
};

}  // namespace pgon
