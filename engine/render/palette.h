#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/render/render.h"

namespace pgon {

// The colours of a picture that can have no others, and each item's place among them.
struct Palette {
  static constexpr std::size_t kMaxColors = 256;

  std::vector<Pixel> colors;  // the background's first
  std::vector<std::uint32_t> items;

  Labels labels() const { return {items, 0}; }
};

// Nothing if colours are interpolated, blended or averaged, or if there are too many.
std::optional<Palette> find_palette(const DisplayList& list);

}  // namespace pgon
