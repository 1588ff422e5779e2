#pragma once

#include <string_view>

#include "engine/scene/grid.h"
#include "engine/scene/image.h"
#include "engine/scene/vector.h"

namespace pgon {

// An opaque picture to put boxes, lines and labels on. Whatever leaves it is clipped.
class Sheet {
 public:
  // Of a letter with its spacing, at size 1.
  static constexpr int kLetterWidth = 6;
  static constexpr int kLetterHeight = 7;

  Sheet(int width, int height, Pixel paper) : image_(width, height, paper) {}

  Image& image() { return image_; }

  void fill(Box box, Pixel color);
  // Just outside the box.
  void frame(Box box, int thickness, Pixel color);
  // Thin, and dark or light as what lies under it needs.
  void line(Vec2 from, Vec2 to, Box clip);
  // In capitals, with its top left corner at (x, y). Returns the x after it.
  int write(int x, int y, std::string_view text, int size, Pixel color);

 private:
  Image image_;
};

// The brightness of a colour, in 0..255.
constexpr int luma(Pixel pixel) {
  return (77 * channel_of(pixel, 0) + 150 * channel_of(pixel, 1) + 29 * channel_of(pixel, 2)) >> 8;
}

}  // namespace pgon
