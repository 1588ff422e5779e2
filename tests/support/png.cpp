#include "tests/support/png.h"

#include <png.h>

#include <stdexcept>

namespace pgon::test {

DecodedPng decode_png(std::string_view bytes) {
  png_image image{.version = PNG_IMAGE_VERSION};
  if (!png_image_begin_read_from_memory(&image, bytes.data(), bytes.size())) {
    throw std::runtime_error(image.message);
  }
  DecodedPng png{int(image.width), int(image.height), (image.format & PNG_FORMAT_FLAG_ALPHA) != 0};
  png.pixels.resize(std::size_t(png.width) * png.height);
  image.format = PNG_FORMAT_RGBA;
  // A bad checksum of the deflate stream is only a warning to libpng, so warnings count too.
  if (!png_image_finish_read(&image, nullptr, png.pixels.data(), 0, nullptr) ||
      image.warning_or_error != 0) {
    throw std::runtime_error(image.message);
  }
  return png;
}

std::string rgb_bytes(std::span<const std::uint32_t> pixels) {
  std::string bytes;
  for (const std::uint32_t pixel : pixels)
    bytes += {char(pixel), char(pixel >> 8), char(pixel >> 16)};
  return bytes;
}

}  // namespace pgon::test
