#pragma once

#include <string>

namespace pgon::test {

// Red, with the spans [1,1,5] [2,1,4] [3,1,3] [4,1,2].
inline const std::string kTriangle = "3 1 0 0\n1 1\n1 5\n5 1\n";
inline const std::string kJsonTriangle =
    R"({"shapes": [{"points": [[1, 1], [1, 5], [5, 1]], "color": [1, 0, 0]}]})";

// The triangle after comments, `size` bytes in all.
inline std::string padded_triangle(std::size_t size) {
  std::string text(size - kTriangle.size(), '#');
  for (std::size_t i = 79; i < text.size(); i += 80) text[i] = '\n';
  text.back() = '\n';
  return text + kTriangle;
}

// A small text that takes far longer than any test to draw: 2 * 10^10 blends.
inline std::string endless_scene() {
  std::string text = "# pgon: width=1024 height=16384\n";
  for (int i = 0; i < 1200; ++i) text += "3 1 0 0 0.5\n0 0\n3000 0\n0 50000\n";
  return text;
}

}  // namespace pgon::test
