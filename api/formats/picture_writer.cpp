#include "api/formats/picture_writer.h"

#include <algorithm>

#include "api/formats/band_encoder.h"
#include "api/formats/content_types.h"
#include "api/formats/row_bytes.h"

namespace pgon {

std::unique_ptr<PictureWriter> make_picture_writer(const PictureStyle& style, Job& job) {
  if (style.format == PictureFormat::png) return make_png_writer(style, job);
  return style.format == PictureFormat::ppm ? make_ppm_writer(style, job)
                                            : make_block_writer(style, job);
}

std::string encode_picture(const Image& image, const PictureStyle& style, Job& job) {
  const BandPlan plan{image.width, image.height, std::max(8, (1 << 17) / image.width)};
  const std::unique_ptr<PictureWriter> writer = make_picture_writer(style, job);
  writer->begin(plan, job.threads());
  job.parallel_for(plan.bands(), [&](int index, int slot) {
    const Interval rows = plan.rows_of(index);
    Band band{index, rows, image.width, image.width, image.row(rows.begin).data()};
    // Rows are read past their ends, so those near the image's own end are copied.
    constexpr std::ptrdiff_t kSlack = kRowSlack / sizeof(Pixel);
    Buffer<Pixel> padded;
    if ((image.height - rows.end) * band.stride < kSlack) {
      padded.resize(rows.size() * band.stride + kSlack);
      std::fill_n(std::copy_n(band.pixels, rows.size() * band.stride, padded.begin()), kSlack, 0);
      band.pixels = padded.data();
    }
    writer->take(band, slot);
  });
  return writer->finish();
}

std::string_view content_type(PictureFormat format) {
  if (format == PictureFormat::png) return kPngType;
  return format == PictureFormat::ppm ? "image/x-portable-pixmap" : kTextType;
}

}  // namespace pgon
