#pragma once

#include <cmath>
#include <cstdint>
#include <string>

namespace pgon {

// A stored colour: the bytes r, g, b, a in memory order. Alpha is not premultiplied.
using Pixel = std::uint32_t;

constexpr Pixel make_pixel(unsigned r, unsigned g, unsigned b, unsigned a = 255) {
  return r | g << 8 | b << 16 | a << 24;
}

// Channel 0 to 3 is r, g, b, a.
constexpr int channel_of(Pixel pixel, int channel) {
  return int(pixel >> (8 * channel) & 255);
}

// The stored level of a channel value in 0..1: floor(255 v + 1/2).
constexpr unsigned to_level(double value) {
  return unsigned(int(255 * value + 0.5));  // NOLINT(bugprone-incorrect-roundings): not negative
}

// Narrows a channel value in 0..1 without changing its level. A plain cast would turn 0.7, which
// is stored as 179, into a float that is stored as 178.
inline float to_channel(double value) {
  const auto narrow = float(value);
  if (to_level(narrow) == to_level(value)) return narrow;
  return std::nextafter(narrow, to_level(narrow) < to_level(value) ? 1.0F : 0.0F);
}

// Channels in 0..1, not premultiplied.
struct Color {
  float r, g, b, a;

  bool operator==(const Color&) const = default;
};

inline constexpr Color kBlack{0, 0, 0, 1};
inline constexpr Color kWhite{1, 1, 1, 1};

constexpr Color faded(const Color& color, float opacity) {
  return {color.r, color.g, color.b, color.a * opacity};
}

constexpr Pixel to_pixel(const Color& color) {
  return make_pixel(to_level(color.r), to_level(color.g), to_level(color.b), to_level(color.a));
}

// All fully transparent pixels are equal.
constexpr Pixel canonical(Pixel pixel) {
  return channel_of(pixel, 3) == 0 ? 0 : pixel;
}

constexpr Pixel as_compared(const Color& color) {
  return canonical(to_pixel(color));
}

constexpr Color to_color(Pixel pixel) {
  const auto channel = [&](int index) { return float(channel_of(pixel, index)) / 255; };
  return {channel(0), channel(1), channel(2), channel(3)};
}

// `#rrggbbaa`.
std::string hex_color(Pixel pixel);

}  // namespace pgon
