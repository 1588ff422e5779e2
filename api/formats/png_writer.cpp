#include <isa-l/crc.h>
#include <png.h>
#include <zlib.h>

#include <algorithm>
#include <array>

#include "api/formats/band_encoder.h"
#include "api/formats/deflate.h"
#include "api/formats/row_bytes.h"
#include "engine/core/error.h"

namespace pgon {
namespace {

// libpng, writing into a string.
class HeaderWriter {
 public:
  explicit HeaderWriter(std::string& file)
      : png_(png_create_write_struct(
            PNG_LIBPNG_VER_STRING, nullptr,
            [](png_structp, const char* message) { fail(Fault::internal, "libpng: {}", message); },
            nullptr)),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) throw std::bad_alloc();
    const auto append = [](png_structp png, png_bytep bytes, std::size_t size) {
      static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<char*>(bytes), size);
    };
    png_set_write_fn(png_, &file, append, [](png_structp) {});
  }
  ~HeaderWriter() { png_destroy_write_struct(&png_, &info_); }
  HeaderWriter(const HeaderWriter&) = delete;
  HeaderWriter& operator=(const HeaderWriter&) = delete;

  void write(int width, int height, const PictureStyle& style) {
    const int direct = style.alpha ? PNG_COLOR_TYPE_RGB_ALPHA : PNG_COLOR_TYPE_RGB;
    png_set_IHDR(png_, info_, width, height, 8,
                 style.palette.empty() ? direct : PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    std::array<png_color, PNG_MAX_PALETTE_LENGTH> colors{};
    std::ranges::transform(style.palette, colors.begin(), [](Pixel pixel) {
      return png_color{png_byte(pixel), png_byte(pixel >> 8), png_byte(pixel >> 16)};
    });
    if (!style.palette.empty()) png_set_PLTE(png_, info_, colors.data(), int(style.palette.size()));
    png_write_info(png_, info_);
  }

 private:
  png_structp png_;
  png_infop info_;
};

// Not through libpng, because ISA-L's CRC is much quicker than zlib's.
void append_chunk(std::string& file, std::string_view name,
                  std::initializer_list<std::span<const png_byte>> parts) {
  const std::size_t start = file.size();
  file.append(4, '\0').append(name);
  for (const auto part : parts)
    file.append(reinterpret_cast<const char*>(part.data()), part.size());
  file.append(4, '\0');
  auto* const chunk = reinterpret_cast<png_byte*>(&file[start]);
  const std::size_t size = file.size() - start - 12;
  png_save_uint_32(chunk, png_uint_32(size));
  png_save_uint_32(chunk + 8 + size, crc32_gzip_refl(0, chunk + 4, 4 + size));
}

// Filters and compresses each band on the thread that drew it, while it is in cache.
class PngWriter final : public BandEncoder {
 public:
  using BandEncoder::BandEncoder;

 private:
  static constexpr std::size_t kPieceSize = 512 << 10;

  struct Worker {
    Buffer<std::uint8_t> rows;  // filtered, and not yet compressed
    Deflater deflater;
  };

  int channels() const { return !style().palette.empty() ? 1 : style().alpha ? 4 : 3; }
  std::size_t row_size() const { return std::size_t(width()) * channels(); }

  void start(int bands, int slots) override {
    bands_.resize(bands);
    workers_.resize(slots);
  }

  void encode(const Row& row, int slot) override {
    if (!workers_[slot]) {
      const std::size_t most = std::min(kPieceSize, (row_size() + 1) * height());
      workers_[slot] = std::make_unique<Worker>();
      workers_[slot]->rows.reserve(most + row_size() + 1 + kRowSlack);
    }
    Worker& worker = *workers_[slot];
    for (int copy = 0; copy < style().scale; ++copy) {
      add_row(worker.rows, row.pixels, copy == 0 ? row.above : row.pixels.data());
      const bool ends_band = row.ends_band && copy == style().scale - 1;
      if (!ends_band && worker.rows.size() < kPieceSize) continue;
      DeflatePiece piece = worker.deflater.compress(worker.rows, row.y + copy == height() - 1);
      job().reserve(2 * std::ssize(piece.bytes));
      bands_[row.band].push_back(std::move(piece));
      worker.rows.clear();
    }
  }

  // The row above the first of a band belongs to another thread, so that row is not filtered.
  void add_row(Buffer<std::uint8_t>& rows, std::span<const Pixel> pixels,
               const Pixel* above) const {
    rows.push_back(above != nullptr ? PNG_FILTER_VALUE_UP : PNG_FILTER_VALUE_NONE);
    const std::size_t start = rows.size();
    rows.resize(start + row_size() + kRowSlack);
    pack_row(pixels, above, channels(), &rows[start]);
    rows.resize(start + row_size());
  }

  // Each piece is an IDAT chunk; together they hold one zlib stream.
  std::string assemble() override {
    std::size_t size = 128 + 3 * style().palette.size();
    uLong adler = 1;
    for (const auto& band : bands_) {
      for (const DeflatePiece& piece : band) {
        size += piece.bytes.size() + 12;
        adler = adler32_combine(adler, piece.input_adler, z_off_t(piece.input_size));
      }
    }
    constexpr std::array<png_byte, 2> kZlibHeader{0x78, 0x01};
    std::array<png_byte, 4> trailer{};
    png_save_uint_32(trailer.data(), png_uint_32(adler));

    std::string file;
    file.reserve(size);
    HeaderWriter(file).write(width(), height(), style());
    for (const auto& band : bands_) {
      for (const DeflatePiece& piece : band) {
        append_chunk(file, "IDAT",
                     {std::span(kZlibHeader).first(&piece == &bands_[0][0] ? 2 : 0), piece.bytes,
                      std::span(trailer).first(&piece == &bands_.back().back() ? 4 : 0)});
      }
    }
    append_chunk(file, "IEND", {});
    return file;
  }

  std::vector<std::vector<DeflatePiece>> bands_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace

std::unique_ptr<PictureWriter> make_png_writer(const PictureStyle& style, Job& job) {
  return std::make_unique<PngWriter>(style, job);
}

}  // namespace pgon
