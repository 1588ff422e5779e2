#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/core/error.h"
#include "engine/core/job.h"
#include "engine/scene/image.h"

// The readers behind read_picture, and what they share.

namespace pgon {

Image read_png(std::string_view bytes, Job& job);
Image read_pnm(std::string_view bytes, Job& job);
Image read_bmp(std::string_view bytes, Job& job);
Image read_tga(std::string_view bytes, Job& job);

// The usual kinds of PNG, several times as fast as libpng reads them. Nothing for the other kinds,
// or if anything is amiss.
std::optional<Image> read_plain_png(std::string_view bytes, Job& job);

// Checks the size against the limits, before anything else is asked of the file.
void check_size(std::int64_t width, std::int64_t height, const Job& job);
// An image of a checked size with unset pixels, charged to the job.
Image make_image(int width, int height, const Job& job);

// The nearest of 0..255 to a value of 0..`largest`.
constexpr unsigned rescale(std::uint64_t value, std::uint64_t largest) {
  return unsigned((value * 510 + largest) / (2 * largest));
}

// Reads a binary file from its start, and never past its end.
class ByteReader {
 public:
  ByteReader(std::string_view bytes, std::string_view format) : bytes_(bytes), format_(format) {}

  void need(std::uint64_t count) const {
    if (at_ + count <= bytes_.size()) return;
    reject("the {} file is truncated: it has {} bytes and needs at least {}", format_,
           bytes_.size(), at_ + count);
  }
  const std::uint8_t* take(std::uint64_t count) {
    need(count);
    at_ += count;
    return reinterpret_cast<const std::uint8_t*>(bytes_.data()) + at_ - count;
  }
  // Of one to four bytes, the least significant first.
  std::uint32_t number(int size) { return little_endian(take(size), size); }
  void seek(std::uint64_t position) { at_ = position; }

  static std::uint32_t little_endian(const std::uint8_t* bytes, int size) {
    std::uint32_t value = 0;
    for (int i = 0; i < size; ++i) value |= std::uint32_t{bytes[i]} << (8 * i);
    return value;
  }

 private:
  std::string_view bytes_;
  std::string_view format_;
  std::uint64_t at_ = 0;
};

}  // namespace pgon
