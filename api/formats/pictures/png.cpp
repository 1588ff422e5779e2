#include <png.h>

#include <algorithm>

#include "api/formats/pictures/readers.h"

namespace pgon {
namespace {

class PngFile {
 public:
  explicit PngFile(std::string_view bytes)
      : reader_(bytes, "PNG"),
        png_(png_create_read_struct(
            PNG_LIBPNG_VER_STRING, nullptr,
            [](png_structp, const char* message) {
              reject("the PNG file is damaged: {}", message);
            },
            [](png_structp, const char*) {})),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, &reader_, [](png_structp png, png_bytep out, std::size_t size) {
      std::copy_n(static_cast<ByteReader*>(png_get_io_ptr(png))->take(size), size, out);
    });
    // Our own limits give the better message. Of the optional chunks only tRNS is read.
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
  }
  ~PngFile() { png_destroy_read_struct(&png_, &info_, nullptr); }
  PngFile(const PngFile&) = delete;
  PngFile& operator=(const PngFile&) = delete;

  Image read(const Job& job) {
    png_read_info(png_, info_);
    const png_uint_32 width = png_get_image_width(png_, info_);
    const png_uint_32 height = png_get_image_height(png_, info_);
    check_size(width, height, job);
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    Image image = make_image(int(width), int(height), job);
    for (int row = 0; row < passes * image.height; ++row) {
      if (row % 64 == 0) job.check();
      png_read_row(png_, reinterpret_cast<png_bytep>(&image.at(0, row % image.height)), nullptr);
    }
    png_read_end(png_, nullptr);
    std::ranges::transform(image.pixels, image.pixels.begin(), canonical);
    return image;
  }

 private:
  ByteReader reader_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

Image read_png(std::string_view bytes, Job& job) {
  if (std::optional<Image> image = read_plain_png(bytes, job)) return std::move(*image);
  return PngFile(bytes).read(job);
}

}  // namespace pgon
