#pragma once

#include <cstdint>

// As 0xAABBGGRR, which is both a Pixel and what decode_png gives.

namespace pgon::test {

inline constexpr std::uint32_t kBlackPixel = 0xff000000;
inline constexpr std::uint32_t kRedPixel = 0xff0000ff;
inline constexpr std::uint32_t kGreenPixel = 0xff00ff00;
inline constexpr std::uint32_t kBluePixel = 0xffff0000;
inline constexpr std::uint32_t kWhitePixel = 0xffffffff;

}  // namespace pgon::test
