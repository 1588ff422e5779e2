#include <algorithm>
#include <vector>

#include "api/formats/picture_reader.h"
#include "api/formats/pictures/readers.h"

namespace pgon {
namespace {

enum Kind : int { mapped = 1, true_color = 2, grey = 3 };
constexpr int kRunLengthCoded = 8;
constexpr int kAlphaBits = 15;
constexpr int kRightToLeft = 16;
constexpr int kTopToBottom = 32;

bool is_color_size(int bits) {
  return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

// The top bit of a 16-bit colour is ignored, since programs disagree on what it means.
Pixel color_at(const std::uint8_t* bytes, int bits) {
  if (bits >= 24) return make_pixel(bytes[2], bytes[1], bytes[0], bits == 32 ? bytes[3] : 255);
  const std::uint32_t value = ByteReader::little_endian(bytes, 2);
  return make_pixel(rescale(value >> 10 & 31, 31), rescale(value >> 5 & 31, 31),
                    rescale(value & 31, 31));
}

class TgaFile {
 public:
  explicit TgaFile(std::string_view bytes) : reader_(bytes, "TGA"), header_(reader_.take(18)) {}

  Image read(const Job& job) {
    check_size(field(12), field(14), job);
    if (kind() == true_color ? !is_color_size(bits()) : bits() != 8 && bits() != 16) {
      reject("a TGA file of type {} with {} bits a pixel cannot be read", header_[2], bits());
    }
    reader_.take(header_[0]);
    if (header_[1] == 1) read_map();
    const bool coded = (header_[2] & kRunLengthCoded) != 0;
    const std::uint64_t count = std::uint64_t(field(12)) * field(14);
    reader_.need(coded ? count / 128 * (size() + 1) : count * size());
    Image image = make_image(field(12), field(14), job);
    for (std::size_t at = 0, step = 0; at < count; job.check_at(++step)) {
      const unsigned code = coded ? reader_.number(1) : 127;
      const std::size_t length = std::min<std::size_t>((code & 127) + 1, count - at);
      const auto run = std::span(image.pixels).subspan(at, length);
      if (code >= 128) {
        std::ranges::fill(run, next_pixel());
      } else {
        std::ranges::generate(run, [&] { return next_pixel(); });
      }
      at += length;
    }
    settle_alpha(image);
    for (int y = 0; y < image.height && (header_[17] & kRightToLeft) != 0; ++y) {
      std::ranges::reverse(image.row(y));
    }
    if ((header_[17] & kTopToBottom) == 0) flip_rows(image);
    return image;
  }

 private:
  int field(int offset) const { return int(ByteReader::little_endian(header_ + offset, 2)); }
  int kind() const { return header_[2] & ~kRunLengthCoded; }
  int bits() const { return header_[16]; }
  int size() const { return (bits() + 7) / 8; }

  void read_map() {
    const int entry_bits = header_[7];
    if (kind() == mapped && !is_color_size(entry_bits)) {
      reject("a TGA file whose colour map has {} bits an entry cannot be read", entry_bits);
    }
    for (int i = 0; i < field(5); ++i) {
      const std::uint8_t* const entry = reader_.take((entry_bits + 7) / 8);
      if (kind() == mapped) map_.push_back(color_at(entry, entry_bits));
    }
  }

  Pixel next_pixel() {
    const std::uint8_t* const bytes = reader_.take(size());
    if (kind() == true_color) return color_at(bytes, bits());
    if (kind() == grey)
      return make_pixel(bytes[0], bytes[0], bytes[0], size() == 2 ? bytes[1] : 255);
    const std::uint32_t index = ByteReader::little_endian(bytes, size());
    if (index - field(3) >= map_.size())
      reject("the TGA file uses colour {}, which its map lacks", index);
    return map_[index - field(3)];
  }

  // Many programs declare no alpha bits whether or not they fill them in.
  void settle_alpha(Image& image) const {
    const bool unused =
        (header_[17] & kAlphaBits) == 0 &&
        std::ranges::all_of(image.pixels, [](Pixel pixel) { return canonical(pixel) == 0; });
    for (Pixel& pixel : image.pixels)
      pixel = unused ? pixel | make_pixel(0, 0, 0) : canonical(pixel);
  }

  ByteReader reader_;
  const std::uint8_t* header_;
  std::vector<Pixel> map_;
};

}  // namespace

Image read_tga(std::string_view bytes, Job& job) {
  return TgaFile(bytes).read(job);
}

}  // namespace pgon
