#include <agg_pixfmt_rgba.h>
#include <agg_rasterizer_scanline_aa.h>
#include <agg_renderer_base.h>
#include <agg_renderer_scanline.h>
#include <agg_scanline_bin.h>

#include <algorithm>

#include "tests/bench/peers/peer.h"

namespace pgon::bench {
namespace {

class Agg final : public Peer {
 public:
  Agg(int width, int height)
      : canvas_(width, height),
        buffer_(reinterpret_cast<agg::int8u*>(canvas_.pixels.data()), width, height, 4 * width),
        format_(buffer_),
        renderer_(format_) {
    rasterizer_.filling_rule(agg::fill_even_odd);
    rasterizer_.gamma(agg::gamma_threshold(0.5));
  }

  // Clipping costs time, so it is on only where it saves some.
  void load(const Workload& workload) override {
    workload_ = &workload;
    const auto is_outside = [&](const Workload::Vertex& at) {
      return at.x < 0 || at.y < 0 || at.x > workload.width || at.y > workload.height;
    };
    if (std::ranges::any_of(workload.vertices, is_outside)) {
      rasterizer_.clip_box(0, 0, workload.width, workload.height);
    }
  }

  void draw() override {
    renderer_.clear(agg::rgba8(0, 0, 0));
    workload_->for_each_polygon([&](std::span<const std::uint32_t> polygon) {
      const Workload::Vertex& first = workload_->vertices[polygon[0]];
      rasterizer_.reset();
      rasterizer_.move_to_d(first.x, first.y);
      for (const std::uint32_t index : polygon.subspan(1)) {
        rasterizer_.line_to_d(workload_->vertices[index].x, workload_->vertices[index].y);
      }
      const agg::rgba8 color(channel_of(first.color, 0), channel_of(first.color, 1),
                             channel_of(first.color, 2));
      agg::render_scanlines_bin_solid(rasterizer_, scanline_, renderer_, color);
    });
  }

  const std::uint32_t* row(int y) const override { return canvas_.row(y).data(); }

 private:
  // Past its default of 1,024 blocks, AGG drops cells without a word.
  static constexpr unsigned kCellBlocks = 1 << 15;

  Image canvas_;
  agg::rendering_buffer buffer_;
  agg::pixfmt_bgra32 format_;
  agg::renderer_base<agg::pixfmt_bgra32> renderer_;
  agg::rasterizer_scanline_aa<> rasterizer_{kCellBlocks};
  agg::scanline_bin scanline_;
  const Workload* workload_ = nullptr;
};

}  // namespace

std::unique_ptr<Peer> make_agg(int width, int height) {
  return std::make_unique<Agg>(width, height);
}

}  // namespace pgon::bench
