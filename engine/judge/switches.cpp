#include "engine/judge/switches.h"

namespace pgon {

Switches::Switches(const Variant& variant) {
  for (const Mistake& mistake : variant.mistakes()) mistake.form->apply(*this);
}

std::pair<int, int> Frame::place(int x, int y, const Image& picture) const {
  if (transpose) std::swap(x, y);
  return {mirror_x ? picture.width - 1 - x : x, mirror_y ? picture.height - 1 - y : y};
}

Pixel Frame::unswap(Pixel stored, Pixel background) const {
  if (stored == background) return stored;
  Pixel drawn = stored & make_pixel(0, 0, 0);
  for (int i = 0; i < 3; ++i) drawn |= Pixel(channel_of(stored, i)) << (8 * channels[i]);
  return drawn;
}

Image Frame::apply(const Image& drawn, Pixel background) const {
  Image picture(drawn.width, drawn.height);
  for (int y = 0; y < drawn.height; ++y) {
    for (int x = 0; x < drawn.width; ++x) {
      const Pixel pixel = drawn.at(x, y);
      const auto [column, row] = place(x, y, drawn);
      picture.at(column, row) =
          pixel == background
              ? pixel
              : make_pixel(channel_of(pixel, channels[0]), channel_of(pixel, channels[1]),
                           channel_of(pixel, channels[2]), channel_of(pixel, 3));
    }
  }
  return picture;
}

std::span<const Pixel> Frame::undo(const Image& picture, int y, Pixel background,
                                   Buffer<Pixel>& scratch) const {
  const bool recolored = channels != Frame{}.channels;
  if (!mirror_x && !transpose && !recolored) return picture.row(place(0, y, picture).second);
  scratch.resize(picture.width);
  for (int x = 0; x < picture.width; ++x) {
    const auto [column, row] = place(x, y, picture);
    scratch[x] = recolored ? unswap(picture.at(column, row), background) : picture.at(column, row);
  }
  return scratch;
}

}  // namespace pgon
