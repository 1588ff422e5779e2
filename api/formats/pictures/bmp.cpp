#include <algorithm>
#include <array>
#include <bit>

#include "api/formats/pictures/readers.h"

namespace pgon {
namespace {

enum Compression : std::uint32_t { none, rle8, rle4, bit_fields, alpha_bit_fields = 6 };

constexpr int kFileHeader = 14;
constexpr int kCoreHeader = 12;  // of OS/2, with 16-bit sizes
constexpr int kInfoHeader = 40;

class BmpFile {
 public:
  explicit BmpFile(std::string_view bytes) : reader_(bytes, "BMP") {}

  Image read(const Job& job) {
    reader_.seek(10);
    const std::uint32_t start = reader_.number(4);
    read_header();
    check_size(width_, std::abs(height_), job);
    if (bits_ <= 8) read_palette(start);
    reader_.seek(start);
    const bool coded = compression_ == rle8 || compression_ == rle4;
    const std::uint64_t row_bits = std::uint64_t(width_) * bits_;
    const std::uint64_t stride = (row_bits + 31) / 32 * 4;
    // Some programs do not pad the last row.
    if (!coded) reader_.need(stride * (std::abs(height_) - 1) + (row_bits + 7) / 8);
    image_ = make_image(int(width_), int(std::abs(height_)), job);
    if (coded) {
      read_runs(job);
      return std::move(image_);
    }
    for (int y = 0; y < image_.height; ++y) {
      if (y % 64 == 0) job.check();
      reader_.seek(start + y * stride);
      read_row(reader_.take((row_bits + 7) / 8), row(y));
    }
    return std::move(image_);
  }

 private:
  void read_header() {
    header_ = reader_.number(4);
    if (header_ != kCoreHeader && header_ < kInfoHeader) {
      reject("the BMP file has a header of {} bytes, which is of no known kind", header_);
    }
    const int size = header_ == kCoreHeader ? 2 : 4;
    width_ = std::int32_t(reader_.number(size));
    height_ = std::int32_t(reader_.number(size));
    reader_.take(2);
    bits_ = int(reader_.number(2));
    if (header_ != kCoreHeader) {
      compression_ = reader_.number(4);
      reader_.take(20);
    }
    const bool masked = compression_ == bit_fields || compression_ == alpha_bit_fields;
    if (!(compression_ == none &&
          (bits_ == 24 || (std::has_single_bit(unsigned(bits_)) && bits_ <= 32))) &&
        !(masked && (bits_ == 16 || bits_ == 24 || bits_ == 32)) &&
        !(compression_ == rle8 && bits_ == 8) && !(compression_ == rle4 && bits_ == 4)) {
      reject("a BMP file of {} bits a pixel with compression {} cannot be read", bits_,
             compression_);
    }
    if (bits_ == 16) masks_ = {0x7c00, 0x3e0, 0x1f, 0};
    if (!masked) return;
    const int count = header_ >= kInfoHeader + 16 || compression_ == alpha_bit_fields ? 4 : 3;
    for (int i = 0; i < count; ++i) masks_[i] = reader_.number(4);
  }

  // It fills the room before the pixels. Missing entries are black.
  void read_palette(std::uint64_t start) {
    const int size = header_ == kCoreHeader ? 3 : 4;
    const std::uint64_t first = kFileHeader + std::uint64_t{header_};
    reader_.seek(first);
    palette_.fill(make_pixel(0, 0, 0));
    for (unsigned i = 0; i < 1U << bits_ && first + std::uint64_t{i + 1} * size <= start; ++i) {
      const std::uint8_t* const entry = reader_.take(size);
      palette_[i] = make_pixel(entry[2], entry[1], entry[0]);
    }
  }

  // Counted in the file's order, which is from the bottom unless the height is negative.
  std::span<Pixel> row(int y) { return image_.row(height_ < 0 ? y : image_.height - 1 - y); }

  Pixel indexed(const std::uint8_t* bytes, std::size_t x) const {
    const std::size_t bit = x * bits_;
    return palette_[bytes[bit / 8] >> (8 - bits_ - bit % 8) & ((1 << bits_) - 1)];
  }

  Pixel unmasked(std::uint32_t value) const {
    const auto channel = [&](int i, unsigned absent) {
      if (masks_[i] == 0) return absent;
      const int shift = std::countr_zero(masks_[i]);
      const std::uint32_t level = (value & masks_[i]) >> shift;
      return masks_[i] >> shift == 255 ? level : rescale(level, masks_[i] >> shift);
    };
    return canonical(make_pixel(channel(0, 0), channel(1, 0), channel(2, 0), channel(3, 255)));
  }

  void read_row(const std::uint8_t* bytes, std::span<Pixel> out) const {
    const int size = bits_ / 8;
    for (std::size_t x = 0; x < out.size(); ++x) {
      const std::uint8_t* const own = bytes + x * size;
      if (bits_ <= 8) {
        out[x] = indexed(bytes, x);
      } else if (compression_ == none && bits_ >= 24) {
        out[x] = make_pixel(own[2], own[1], own[0]);
      } else {
        out[x] = unmasked(ByteReader::little_endian(own, size));
      }
    }
  }

  // Pixels that the runs skip have the first colour, and those past a row's end are dropped.
  void read_runs(const Job& job) {
    std::ranges::fill(image_.pixels, palette_[0]);
    std::int64_t x = 0;
    for (std::int64_t y = 0, step = 0; y < image_.height; job.check_at(++step)) {
      const std::uint8_t* const code = reader_.take(2);
      const bool repeats = code[0] > 0;
      if (repeats || code[1] > 2) {
        const int count = repeats ? code[0] : code[1];
        const std::uint8_t* const source =
            repeats ? code + 1 : reader_.take((count * bits_ + 15) / 16 * 2);
        for (int i = 0; i < count && x < image_.width; ++i) {
          row(int(y))[x++] = indexed(source, repeats ? i % (8 / bits_) : i);
        }
      } else if (code[1] == 0) {
        x = 0;
        ++y;
      } else if (code[1] == 2) {
        x += reader_.number(1);
        y += reader_.number(1);
      } else {
        return;
      }
    }
  }

  ByteReader reader_;
  std::uint32_t header_ = 0;
  std::int64_t width_ = 0;
  std::int64_t height_ = 0;
  int bits_ = 0;
  std::uint32_t compression_ = none;
  std::array<std::uint32_t, 4> masks_{};
  std::array<Pixel, 256> palette_{};
  Image image_;
};

}  // namespace

Image read_bmp(std::string_view bytes, Job& job) {
  return BmpFile(bytes).read(job);
}

}  // namespace pgon
