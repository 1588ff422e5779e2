#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "api/formats/band_encoder.h"

namespace pgon {
namespace {

// Coloured blocks for a terminal. A character cell is twice as tall as it is wide, so each shows
// two square pixels: the upper as a half block, the lower as its background.
class BlockWriter final : public BandEncoder {
 public:
  using BandEncoder::BandEncoder;

 private:
  static constexpr std::string_view kUpperHalf = "\u2580";
  static constexpr int kForeground = 38;
  static constexpr int kBackground = 48;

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
    std::string text;
    for (int y = 0; y < height(); y += 2) {
      const std::size_t before = text.size();
      for (int x = 0; x < width(); ++x) {
        set_color(text, kForeground, x, y);
        if (y + 1 < height()) set_color(text, kBackground, x, y + 1);
        text += kUpperHalf;
      }
      text += "\x1b[0m\n";
      job().limits().check_reply(std::ssize(text));
      job().reserve(2 * std::int64_t(text.size() - before));
      job().check();
    }
    return text;
  }

  void set_color(std::string& text, int layer, int x, int y) const {
    const Pixel pixel = image_.at(x, y);
    if (x > 0 && pixel == image_.at(x - 1, y)) return;
    fmt::format_to(std::back_inserter(text), "\x1b[{};2;{};{};{}m", layer, channel_of(pixel, 0),
                   channel_of(pixel, 1), channel_of(pixel, 2));
  }

  Image image_;
};

}  // namespace

std::unique_ptr<PictureWriter> make_block_writer(const PictureStyle& style, Job& job) {
  return std::make_unique<BlockWriter>(style, job);
}

}  // namespace pgon
