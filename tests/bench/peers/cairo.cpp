#include <cairo.h>

#include "tests/bench/peers/peer.h"

namespace pgon::bench {
namespace {

class Cairo final : public Peer {
 public:
  Cairo(int width, int height)
      : surface_(cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height),
                 cairo_surface_destroy),
        context_(cairo_create(surface_.get()), cairo_destroy) {
    cairo_set_antialias(context_.get(), CAIRO_ANTIALIAS_NONE);
    cairo_set_operator(context_.get(), CAIRO_OPERATOR_SOURCE);
    cairo_set_fill_rule(context_.get(), CAIRO_FILL_RULE_EVEN_ODD);
  }

  void load(const Workload& workload) override { workload_ = &workload; }

  void draw() override {
    cairo_t* const context = context_.get();
    cairo_set_source_rgb(context, 0, 0, 0);
    cairo_paint(context);
    workload_->for_each_polygon([&](std::span<const std::uint32_t> polygon) {
      const Color color = to_color(workload_->vertices[polygon[0]].color);
      cairo_set_source_rgb(context, color.r, color.g, color.b);
      for (const std::uint32_t index : polygon) {
        cairo_line_to(context, workload_->vertices[index].x, workload_->vertices[index].y);
      }
      cairo_fill(context);
    });
    cairo_surface_flush(surface_.get());
  }

  const std::uint32_t* row(int y) const override {
    return reinterpret_cast<const std::uint32_t*>(
        cairo_image_surface_get_data(surface_.get()) +
        std::ptrdiff_t{y} * cairo_image_surface_get_stride(surface_.get()));
  }

  void* handle() override { return context_.get(); }

 private:
  std::unique_ptr<cairo_surface_t, void (*)(cairo_surface_t*)> surface_;
  std::unique_ptr<cairo_t, void (*)(cairo_t*)> context_;
  const Workload* workload_ = nullptr;
};

}  // namespace

std::unique_ptr<Peer> make_cairo(int width, int height) {
  return std::make_unique<Cairo>(width, height);
}

}  // namespace pgon::bench
