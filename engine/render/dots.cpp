#include "engine/render/dots.h"

#include <algorithm>
#include <vector>

#include "engine/geometry/list_builder.h"
#include "engine/render/render.h"
#include "engine/render/true_outlines.h"

namespace pgon {
namespace {

constexpr int kLeastGridScale = 6;

// `share` 255ths of the way from one colour to the other, premultiplied.
Pixel mix(Pixel from, Pixel to, unsigned share) {
  if (share == 0 || share == 255) return share == 0 ? from : to;
  const unsigned old_weight = channel_of(from, 3) * (255 - share);
  const unsigned new_weight = channel_of(to, 3) * share;
  const unsigned total = std::max(old_weight + new_weight, 1U);
  const auto level = [&](int i) {
    return (channel_of(from, i) * old_weight + channel_of(to, i) * new_weight + total / 2) / total;
  };
  return make_pixel(level(0), level(1), level(2), (total + 127) / 255);
}

Pixel outline_color(Pixel background) {
  const int brightness =
      3 * channel_of(background, 0) + 6 * channel_of(background, 1) + channel_of(background, 2);
  const bool dark = brightness < 1280 && channel_of(background, 3) >= 128;
  return dark ? make_pixel(255, 255, 255) : make_pixel(0, 0, 0);
}

// One white dot on a black square.
Image draw_dot(int size, double center, Job& job) {
  ListBuilder builder(smooth_canvas(size, size), job);
  const double radius = std::max(kDotRadius * size, size <= 2 ? 2.0 : 0.0);
  builder.add_ellipse({center, center}, {radius, radius}, 0,
                      {0, kWhite, false, FillRule::even_odd, ItemKind::ellipse});
  return render_image(std::move(builder).finish(1, Visibility::painter), job);
}

// Takes bands of outlines, and passes them on with the grid and the dots underneath.
class Composer final : public Sink {
 public:
  Composer(const Image& pixels, const DisplayList& list, int scale, Sink& sink, Job& job)
      : pixels_(pixels),
        sink_(sink),
        job_(job),
        scale_(scale),
        lead_(list.sampling.offset == 0 ? scale / 2 : 0),
        background_(to_pixel(list.background)),
        dot_(draw_dot(scale, list.sampling.offset == 0 ? lead_ : scale / 2.0, job)) {}

  void begin(const BandPlan& plan, int slots) override {
    band_size_ = std::size_t(plan.width) * plan.band_height + 64;
    job_.reserve(std::int64_t(band_size_ * sizeof(Pixel)) * slots);
    bands_.resize(slots);
    sink_.begin(plan, slots);
  }

  void take(const Band& outlines, int slot) override {
    std::vector<Pixel>& band = bands_[slot];
    band.resize(band_size_);
    const Pixel ink = outline_color(background_);
    for (int y = outlines.rows.begin; y < outlines.rows.end; ++y) {
      const std::span row(&band[std::size_t(y - outlines.rows.begin) * outlines.width],
                          std::size_t(outlines.width));
      draw_grid(row, y);
      draw_dots(row, y);
      const std::span<const Pixel> cover = outlines.row(y);
      for (std::size_t x = 0; x < row.size(); ++x) {
        if (channel_of(cover[x], 0) != 0) row[x] = mix(row[x], ink, channel_of(cover[x], 0));
      }
    }
    sink_.take({outlines.index, outlines.rows, outlines.width, outlines.width, band.data()}, slot);
  }

 private:
  void draw_grid(std::span<Pixel> row, int y) const {
    const Pixel line = scale_ >= kLeastGridScale ? grid_color(background_) : background_;
    std::ranges::fill(row, y % scale_ == 0 ? line : background_);
    for (std::size_t x = 0; x < row.size(); x += scale_) row[x] = line;
  }

  void draw_dots(std::span<Pixel> row, int y) const {
    const int sample_row = (y + lead_) / scale_;
    if (sample_row >= pixels_.height) return;
    const std::span<const Pixel> cover = dot_.row((y + lead_) % scale_);
    const std::span<const Pixel> colors = pixels_.row(sample_row);
    for (int column = 0; column < pixels_.width; ++column) {
      if (colors[column] == background_) continue;
      const int left = column * scale_ - lead_;
      if (left >= scale_ && colors[column] == colors[column - 1]) {
        std::copy_n(&row[left - scale_], scale_, &row[left]);
        continue;
      }
      for (int x = std::max(left, 0); x < left + scale_; ++x) {
        row[x] = mix(row[x], colors[column], channel_of(cover[x - left], 0));
      }
    }
  }

  const Image& pixels_;
  Sink& sink_;
  const Job& job_;
  int scale_;
  int lead_;  // how far a dot's square starts before its pixel's
  Pixel background_;
  Image dot_;
  std::size_t band_size_ = 0;
  std::vector<std::vector<Pixel>> bands_;  // for each slot
};

}  // namespace

Pixel grid_color(Pixel background) {
  return under_outline(background, background, 36);
}

Pixel under_outline(Pixel color, Pixel background, unsigned share) {
  return mix(color, outline_color(background), share);
}

int default_dot_scale(int width, int height, const Limits& limits) {
  const std::int64_t side = std::max(width, height);
  std::int64_t scale = std::max<std::int64_t>((600 + side / 2) / side, 10);
  while (scale > 1 &&
         (side * scale > limits.side || scale * scale * width * height > limits.pixels)) {
    --scale;
  }
  return int(scale);
}

void render_dots(const Image& pixels, const DisplayList& list, int scale, Sink& sink, Job& job) {
  const DisplayList outlines =
      true_outlines(list, pixels.width * scale, pixels.height * scale, job);
  Composer composer(pixels, list, scale, sink, job);
  render(outlines, composer, job);
}

}  // namespace pgon
