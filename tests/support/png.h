#pragma once

#include <cstdint>
#include <span>
#include <string>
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

// Three bytes for each such pixel, as in a PPM file.
std::string rgb_bytes(std::span<const std::uint32_t> pixels);

}  // namespace pgon::test
