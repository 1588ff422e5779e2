#include <gd.h>

#include "tests/bench/peers/peer.h"

namespace pgon::bench {
namespace {

class Libgd final : public Peer {
 public:
  Libgd(int width, int height) : image_(gdImageCreateTrueColor(width, height), gdImageDestroy) {
    gdImageAlphaBlending(image_.get(), 0);
  }

  void load(const Workload& workload) override {
    points_.clear();
    polygons_.clear();
    workload.for_each_polygon([&](std::span<const std::uint32_t> polygon) {
      const Pixel color = workload.vertices[polygon[0]].color;
      polygons_.push_back(
          {int(polygon.size()),
           gdTrueColor(channel_of(color, 0), channel_of(color, 1), channel_of(color, 2))});
      for (const std::uint32_t index : polygon) {
        points_.push_back({int(workload.vertices[index].x), int(workload.vertices[index].y)});
      }
    });
  }

  void draw() override {
    // Quicker than gdImageFilledRectangle, which sets pixel after pixel.
    for (int y = 0; y < image_->sy; ++y) std::fill_n(image_->tpixels[y], image_->sx, 0);
    gdPoint* points = points_.data();
    for (const auto [size, color] : polygons_) {
      gdImageFilledPolygon(image_.get(), points, size, color);
      points += size;
    }
  }

  const std::uint32_t* row(int y) const override {
    return reinterpret_cast<const std::uint32_t*>(image_->tpixels[y]);
  }

  void* handle() override { return image_.get(); }

 private:
  struct Polygon {
    int size, color;
  };

  std::unique_ptr<gdImage, void (*)(gdImage*)> image_;
  std::vector<gdPoint> points_;
  std::vector<Polygon> polygons_;
};

}  // namespace

std::unique_ptr<Peer> make_libgd(int width, int height) {
  return std::make_unique<Libgd>(width, height);
}

}  // namespace pgon::bench
