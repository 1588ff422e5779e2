#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace pgon::test {

// A PNG as libpng's simplified reader sees it, without any of pgon's picture code.
struct DecodedPng {
  int width = 0;
  int height = 0;
  bool has_alpha = false;
  std::vector<std::uint32_t> pixels;  // 0xAABBGGRR, top row first

  std::uint32_t at(int x, int y) const { return pixels.at(std::size_t(y) * width + x); }
};

DecodedPng decode_png(std::string_view bytes);

}  // namespace pgon::test
