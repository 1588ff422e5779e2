#include "engine/render/palette.h"

#include <array>

namespace pgon {

std::optional<Palette> find_palette(const DisplayList& list) {
  if (list.shaded || list.translucent || list.antialias > 1) return std::nullopt;
  Palette palette;
  // An open hash table of places in the palette, plus one.
  std::array<std::uint16_t, 1024> table{};
  const auto place_of = [&](Pixel color) {
    std::size_t slot = color * 0x9e3779b1U >> 22;
    while (table[slot] != 0 && palette.colors[table[slot] - 1] != color) slot = (slot + 1) % 1024;
    if (table[slot] == 0) {
      palette.colors.push_back(color);
      table[slot] = std::uint16_t(palette.colors.size());
    }
    return table[slot] - 1U;
  };
  palette.colors.reserve(Palette::kMaxColors + 1);
  palette.items.reserve(list.items.size());
  place_of(to_pixel(list.background));
  for (const Item& item : list.items) {
    palette.items.push_back(place_of(item.pixel));
    if (palette.colors.size() > Palette::kMaxColors) return std::nullopt;
  }
  return palette;
}

}  // namespace pgon
