#pragma once

#include <cstdint>
#include <span>

#include "engine/scene/color.h"

namespace pgon {

// Vector loads and stores may go this many bytes past the end of a row.
inline constexpr int kRowSlack = 256;

// Writes the first `channels` bytes (1, 3 or 4) of each pixel, less those of the pixel above it
// if `above` is not null: PNG's Up filter.
void pack_row(std::span<const Pixel> row, const Pixel* above, int channels, std::uint8_t* out);

}  // namespace pgon
