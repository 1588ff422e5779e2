// Eight bits a channel and no interlacing: what nearly every program writes. ISA-L inflates a few
// rows at a time, and they are unfiltered while they are in cache.

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <png.h>

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "api/formats/pictures/readers.h"
#include "api/formats/pictures/unfilter.h"
#include "api/formats/row_bytes.h"

namespace pgon {
namespace {

constexpr std::size_t kBatchBytes = 96 << 10;

std::uint32_t big_endian(std::string_view bytes) {
  return png_get_uint_32(reinterpret_cast<png_const_bytep>(bytes.data()));
}

struct Chunks {
  std::string_view header, palette, alphas;
  std::vector<std::string_view> data;
};

// Nothing unless they are whole, in order, and known or optional.
std::optional<Chunks> split(std::string_view bytes) {
  if (!bytes.starts_with("\x89PNG\r\n\x1a\n")) return std::nullopt;
  Chunks chunks;
  for (bytes.remove_prefix(8); bytes.size() >= 12 && big_endian(bytes) <= bytes.size() - 12;) {
    const std::string_view name = bytes.substr(4, 4);
    const std::string_view body = bytes.substr(8, big_endian(bytes));
    const auto* const checked = reinterpret_cast<const std::uint8_t*>(name.data());
    if (crc32_gzip_refl(0, checked, body.size() + 4) != big_endian(bytes.substr(8 + body.size())))
      break;
    bytes.remove_prefix(body.size() + 12);
    if (chunks.header.empty() != (name == "IHDR")) break;
    if (name == "IEND") return chunks;
    if (name == "IDAT") {
      if (!body.empty()) chunks.data.push_back(body);
    } else if (name == "IHDR" || name == "PLTE" || name == "tRNS") {
      if (!chunks.data.empty()) break;
      (name == "IHDR" ? chunks.header : name == "PLTE" ? chunks.palette : chunks.alphas) = body;
    } else if (name[0] < 'a') {
      break;
    }
  }
  return std::nullopt;
}

// The bytes of a pixel, or 0 for a kind that is left to libpng.
int channels_of(const Chunks& chunks) {
  const std::string_view header = chunks.header;
  if (header.size() != 13 || header[8] != 8 || big_endian(header.substr(9)) << 8 != 0) return 0;
  if (header[9] == PNG_COLOR_TYPE_PALETTE) {
    const std::size_t size = chunks.palette.size();
    return size > 0 && size <= 768 && size % 3 == 0 && chunks.alphas.size() <= size / 3 ? 1 : 0;
  }
  if (!chunks.alphas.empty()) return 0;
  return header[9] == PNG_COLOR_TYPE_RGB ? 3 : header[9] == PNG_COLOR_TYPE_RGB_ALPHA ? 4 : 0;
}

std::array<Pixel, 256> palette_of(const Chunks& chunks) {
  std::array<Pixel, 256> colors{};
  colors.fill(make_pixel(0, 0, 0));
  for (std::size_t i = 0; i < std::min<std::size_t>(chunks.palette.size() / 3, 256); ++i) {
    const auto channel = [&](int index) { return std::uint8_t(chunks.palette[3 * i + index]); };
    const std::uint8_t alpha = i < chunks.alphas.size() ? chunks.alphas[i] : 255;
    colors[i] = canonical(make_pixel(channel(0), channel(1), channel(2), alpha));
  }
  return colors;
}

class Inflater {
 public:
  explicit Inflater(std::span<const std::string_view> pieces)
      : pieces_(pieces), state_(std::make_unique_for_overwrite<inflate_state>()) {
    isal_inflate_init(state_.get());
    state_->crc_flag = ISAL_ZLIB;
  }

  // Whether the stream had that much more.
  bool read(std::uint8_t* out, std::size_t size) {
    state_->next_out = out;
    state_->avail_out = std::uint32_t(size);
    while (state_->avail_out > 0 && state_->block_state != ISAL_BLOCK_FINISH) {
      if (state_->avail_in == 0 && !pieces_.empty()) {
        state_->next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(pieces_[0].data()));
        state_->avail_in = std::uint32_t(pieces_[0].size());
        pieces_ = pieces_.subspan(1);
      }
      const std::pair before(state_->avail_in, state_->avail_out);
      damaged_ = damaged_ || isal_inflate(state_.get()) != ISAL_DECOMP_OK;
      if (damaged_ || before == std::pair(state_->avail_in, state_->avail_out)) return false;
    }
    return state_->avail_out == 0;
  }

  // Whether the stream ends here, with the right checksum.
  bool finish() {
    std::uint8_t surplus = 0;
    return !read(&surplus, 1) && !damaged_ && state_->block_state == ISAL_BLOCK_FINISH;
  }

 private:
  std::span<const std::string_view> pieces_;
  std::unique_ptr<inflate_state> state_;
  bool damaged_ = false;
};

}  // namespace

std::optional<Image> read_plain_png(std::string_view bytes, Job& job) {
  const std::optional<Chunks> chunks = split(bytes);
  const int channels = chunks ? channels_of(*chunks) : 0;
  if (channels == 0) return std::nullopt;
  const std::uint32_t width = big_endian(chunks->header);
  const std::uint32_t height = big_endian(chunks->header.substr(4));
  check_size(width, height, job);
  Image image = make_image(int(width), int(height), job);

  const std::array<Pixel, 256> palette = palette_of(*chunks);
  const std::size_t stride = std::size_t{width} * channels + 1;
  const int groups = int(kBatchBytes / stride / Unfilter::kGroup) + 1;
  const int batch = std::min(groups * Unfilter::kGroup, image.height);
  Buffer<std::uint8_t> filtered(batch * stride + kRowSlack, 0);
  Unfilter unfilter(image.width, channels, palette.data());
  Inflater inflater(chunks->data);
  for (int top = 0; top < image.height; top += batch) {
    job.check();
    const int rows = std::min(batch, image.height - top);
    if (!inflater.read(filtered.data(), rows * stride)) return std::nullopt;
    for (int i = 0; i < rows; ++i) {
      if (filtered[i * stride] >= PNG_FILTER_VALUE_LAST) return std::nullopt;
    }
    for (int i = 0; i < rows; i += Unfilter::kGroup) {
      unfilter.next(&filtered[i * stride], std::min(Unfilter::kGroup, rows - i),
                    &image.at(0, top + i));
    }
  }
  return inflater.finish() ? std::optional(std::move(image)) : std::nullopt;
}

}  // namespace pgon
