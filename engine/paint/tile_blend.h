#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/scan/varyings.h"

namespace pgon {

// The A-buffer resolves a row in tiles of this many pixels, on every instruction set.
inline constexpr int kTileWidth = 16;

// A span that waits for the rest of its row.
struct Layer {
  int begin, end;
  std::array<float, kChannels> start, step;
};

// The layers that reach one tile, in drawing order.
struct Tile {
  int x;
  const Layer* row;
  std::span<const std::uint32_t> layers;  // into `row`
};

// Blends each pixel's fragments from the largest depth to the smallest, the earlier in front at
// equal depth, over the list's background. `pixels` is the tile's first, on a cache line.
using TileBlend = void (*)(const Tile& tile, const DisplayList& list, Pixel* pixels);

TileBlend tile_blend();

}  // namespace pgon
