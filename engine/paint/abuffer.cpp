#include <algorithm>
#include <vector>

#include "engine/paint/painter.h"
#include "engine/paint/tile_blend.h"
#include "engine/scan/bins.h"

namespace pgon {
namespace {

// Keeps each row's spans, never a list for each pixel, and resolves a row at a time.
class ABuffer final : public Painter {
 public:
  ABuffer(const DisplayList& list, bool by_depth, int band_height, const Job& job)
      : list_(list),
        job_(job),
        by_depth_(by_depth),
        pixels_(list.width, band_height, job),
        layers_(band_height) {}

  Interval channels() const override { return {by_depth_ ? depth : red, kChannels}; }

  void begin(int top, Interval rows) override {
    top_ = top;
    rows_ = rows;
    held_ = 0;
  }

  void paint(const SpanBatch& batch) override {
    for (int span = 0; span < batch.size; ++span) {
      if (batch.begin[span] == batch.end[span] || batch.y[span] >= rows_.end) continue;
      Buffer<Layer>& row = layers_[batch.y[span] - rows_.begin];
      Layer& layer = row.emplace_back();
      __builtin_prefetch(&layer + 4, 1);
      layer.begin = batch.begin[span];
      layer.end = batch.end[span];
#pragma GCC unroll 6
      for (int channel = 0; channel < kChannels; ++channel) {
        layer.start[channel] = batch.start[channel][span];
        layer.step[channel] = batch.step[channel][span];
      }
      if (!by_depth_) {
        layer.start[depth] = -float(row.size());
        layer.step[depth] = 0;
      }
      ++held_;
    }
    while (held_ > kMaxHeld && rows_.size() > 1) put_off_last_row();
    if (held_ > reserved_) {
      job_.reserve(std::int64_t((2 * held_ - reserved_) * sizeof(Layer)));
      reserved_ = 2 * held_;
    }
  }

  int finish() override {
    for (int y = rows_.begin; y < rows_.end; ++y) {
      Buffer<Layer>& row = layers_[y - rows_.begin];
      resolve(row, pixels_.row(y - top_));
      row.clear();
      if (row.capacity() * layers_.size() > 4 * kMaxHeld) row.shrink_to_fit();
    }
    return rows_.end;
  }

  const BandPlane<Pixel>& pixels() const override { return pixels_; }

 private:
  // About 14 MiB of layers. A band with more is painted a few rows at a time.
  static constexpr std::size_t kMaxHeld = 1 << 18;

  void put_off_last_row() {
    Buffer<Layer>& row = layers_[--rows_.end - rows_.begin];
    held_ -= row.size();
    row = {};
    row.shrink_to_fit();
  }

  void resolve(const Buffer<Layer>& row, Pixel* pixels) {
    reach_.clear();
    for (const Layer& layer : row) {
      reach_.push_back({layer.begin / kTileWidth, (layer.end + kTileWidth - 1) / kTileWidth});
    }
    const int tiles = (list_.width + kTileWidth - 1) / kTileWidth;
    const Bins bins({0, tiles}, reach_);
    for (int tile = 0; tile < tiles; ++tile) {
      const std::span<const std::uint32_t> layers = bins.find(tile, found_);
      const int x = tile * kTileWidth;
      if (layers.empty()) {
        std::fill_n(pixels + x, kTileWidth, background_);
        continue;
      }
      if (layers.size() > 1024) job_.check();
      blend_({x, row.data(), layers}, list_, pixels + x);
    }
  }

  const DisplayList& list_;
  const Job& job_;
  bool by_depth_;
  Pixel background_ = to_pixel(list_.background);
  TileBlend blend_ = tile_blend();
  BandPlane<Pixel> pixels_;
  std::vector<Buffer<Layer>> layers_;  // for each of `rows_`
  Buffer<Interval> reach_;
  Buffer<std::uint32_t> found_;
  int top_ = 0;
  Interval rows_{};
  std::size_t held_ = 0;
  std::size_t reserved_ = 0;
};

}  // namespace

std::unique_ptr<Painter> make_abuffer(const DisplayList& list, bool by_depth, int band_height,
                                      const Job& job) {
  return std::make_unique<ABuffer>(list, by_depth, band_height, job);
}

}  // namespace pgon
