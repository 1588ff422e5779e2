#include "tests/students/framework.h"

#include <algorithm>

namespace pgon::test {

FrameBuffer::FrameBuffer(const Scene& scene)
    : width(scene.settings.width),
      height(scene.settings.height),
      depth_test(!scene.z.empty() && scene.settings.visibility != Visibility::painter),
      background(scene.settings.background) {}

void FrameBuffer::plot(int x, int y, float z, Color color) {
  if (x < 0 || y < 0 || x >= width || y >= height || (depth_test && z >= farthest)) return;
  fragments_.push_back({y * width + x, z, color});
}

Image FrameBuffer::picture(float bias) {
  if (depth_test) {
    std::ranges::stable_sort(fragments_, {}, &Fragment::z);
    std::ranges::reverse(fragments_);
  }
  std::vector<Color> colors(std::size_t(width) * height, background);
  for (const auto& [pixel, z, color] : fragments_) {
    Color& behind = colors[pixel];
    const float rest = behind.a * (1 - color.a);
    const float alpha = color.a + rest;
    if (alpha <= 0) continue;
    behind = {(color.a * color.r + rest * behind.r) / alpha,
              (color.a * color.g + rest * behind.g) / alpha,
              (color.a * color.b + rest * behind.b) / alpha, alpha};
  }
  Image image(width, height);
  std::ranges::transform(colors, image.pixels.begin(), [&](const Color& color) {
    const auto level = [&](float value) {
      return value > 0 ? unsigned(std::min(value, 1.0F) * 255 + bias) : 0;
    };
    return color.a <= 0 ? 0
                        : make_pixel(level(color.r), level(color.g), level(color.b),
                                     to_level(std::min(color.a, 1.0F)));
  });
  return image;
}

}  // namespace pgon::test
