#include <algorithm>

#include "api/formats/band_encoder.h"
#include "api/formats/reply_text.h"

namespace pgon {
namespace {

// Coloured blocks for a terminal. A character cell is twice as tall as it is wide, so each shows
// two square pixels: the upper as a half block, the lower as its background.
class BlockWriter final : public BandEncoder {
 public:
  using BandEncoder::BandEncoder;

 private:
  static constexpr std::string_view kUpperHalf = "\u2580";
  static constexpr std::string_view kForeground = "\x1b[38;2;";
  static constexpr std::string_view kBackground = "\x1b[48;2;";
  static constexpr int kRowsPerPart = 32;

  void start(int /*bands*/, int /*slots*/) override {
    const std::int64_t pixels = std::int64_t{width()} * height();
    job().limits().check_reply(pixels / 2 * std::ssize(kUpperHalf));
    job().reserve(pixels * std::int64_t{sizeof(Pixel)});
    image_ = Image(width(), height());
  }

  void encode(const Row& row, int /*slot*/) override {
    for (int y = row.y; y < row.y + style().scale; ++y) {
      std::ranges::copy(row.pixels, image_.row(y).begin());
    }
  }

  std::string assemble() override {
    return write_in_parts(ceil_div(height(), kRowsPerPart), job(), [&](int part, ReplyText& text) {
      const int end = std::min((part + 1) * kRowsPerPart, height());
      for (int y = part * kRowsPerPart; y < end; y += 2) write_line(text, y);
    });
  }

  void write_line(ReplyText& text, int y) const {
    for (int x = 0; x < width(); ++x) {
      text.expect(4 * ReplyText::kNumber);
      set_color(text, kForeground, x, y);
      if (y + 1 < height()) set_color(text, kBackground, x, y + 1);
      text << kUpperHalf;
    }
    text << "\x1b[0m\n";
  }

  void set_color(ReplyText& text, std::string_view layer, int x, int y) const {
    const Pixel pixel = image_.at(x, y);
    if (x > 0 && pixel == image_.at(x - 1, y)) return;
    text << layer << channel_of(pixel, 0) << ";" << channel_of(pixel, 1) << ";"
         << channel_of(pixel, 2) << "m";
  }

  Image image_;
};

}  // namespace

std::unique_ptr<PictureWriter> make_block_writer(const PictureStyle& style, Job& job) {
  return std::make_unique<BlockWriter>(style, job);
}

}  // namespace pgon
