#include "api/formats/band_encoder.h"

#include <algorithm>
#include <array>

#include "api/formats/row_bytes.h"

namespace pgon {

void BandEncoder::begin(const BandPlan& plan, int slots) {
  const std::int64_t scale = style_.scale;
  job_.limits().check_picture(plan.width * scale, plan.height * scale);
  plan_ = plan;
  start(plan.bands(), slots);
}

void BandEncoder::take(const Band& band, int slot) {
  const Job::Timer timer(job_, Stage::encode);
  const bool flipped = style_.origin == Origin::bottom_left;
  const int scale = style_.scale;
  std::array<Buffer<Pixel>, 2> enlarged;
  Row row{.band = flipped ? plan_.bands() - 1 - band.index : band.index};
  for (int i = 0; i < band.rows.size(); ++i) {
    const int y = flipped ? band.rows.end - 1 - i : band.rows.begin + i;
    row.above = row.pixels.data();
    row.pixels = band.row(y);
    if (scale > 1) {
      Buffer<Pixel>& wide = enlarged[i % 2];
      wide.resize(width() + kRowSlack / sizeof(Pixel), 0);
      for (int x = 0; x < band.width; ++x) std::fill_n(&wide[x * scale], scale, row.pixels[x]);
      row.pixels = std::span(wide).first(width());
    }
    row.y = (flipped ? plan_.height - 1 - y : y) * scale;
    row.ends_band = i == band.rows.size() - 1;
    encode(row, slot);
  }
}

std::string BandEncoder::finish() {
  const Job::Timer timer(job_, Stage::encode);
  return assemble();
}

}  // namespace pgon
