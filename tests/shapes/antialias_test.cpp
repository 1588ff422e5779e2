#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include "tests/shapes/asking.h"
#include "tests/shapes/definitions.h"

namespace pgon::test {
namespace {

using oracle::kOne;
using oracle::PixelSet;

Pixel premultiplied_mean(const Image& image, int left, int top, int size, Pixel background) {
  std::array<int, 4> sums{};
  for (int i = 0; i < size * size; ++i) {
    const Pixel sample = image.at(left + i % size, top + i / size);
    for (int c = 0; c < 4; ++c)
      sums[c] += (c < 3 ? channel_of(sample, c) : 1) * channel_of(sample, 3);
  }
  if (sums[3] == 0) return background;
  const auto mean = [&](int c, int total) { return (2 * sums[c] + total) / (2 * total); };
  return make_pixel(mean(0, sums[3]), mean(1, sums[3]), mean(2, sums[3]), mean(3, size * size));
}

oracle::Scene scaled(oracle::Scene scene, int factor) {
  scene.width *= factor;
  scene.height *= factor;
  for (oracle::Polygon& polygon : scene.polygons) {
    for (auto& contour : polygon.contours) {
      for (oracle::Vertex& vertex : contour) {
        vertex.x *= factor;
        vertex.y *= factor;
      }
    }
  }
  return scene;
}

// So that it may be scaled by 16.
void pull_in(oracle::Scene& scene) {
  for (oracle::Polygon& polygon : scene.polygons) {
    for (auto& contour : polygon.contours) {
      for (oracle::Vertex& vertex : contour) {
        vertex.x = std::clamp(vertex.x, -500 * kOne, 500 * kOne);
        vertex.y = std::clamp(vertex.y, -500 * kOne, 500 * kOne);
      }
    }
  }
}

TEST(Antialias, IsTheMeanOfTheEnlargedPicture) {
  ThreadPool pool(3);
  for (int seed = 0; seed < 300; ++seed) {
    use_target_for(seed);
    oracle::SceneMaker maker(seed);
    const int size = 2 + seed % 15;
    oracle::Scene scene = maker.canvas(150, 24, seed);
    if (seed % 4 == 0) scene.background = seed % 8 == 0 ? oracle::Rgba{} : maker.color(true);
    add_polygons(maker, scene, 4, {.translucent = seed % 2 == 0});
    pull_in(scene);
    const DisplayList large = list_of(oracle::to_json(scaled(scene, size)));
    const Image samples = image_of(large);
    Image expected(scene.width, scene.height);
    for (int y = 0; y < scene.height; ++y) {
      for (int x = 0; x < scene.width; ++x) {
        expected.at(x, y) =
            premultiplied_mean(samples, x * size, y * size, size, to_pixel(large.background));
      }
    }
    const std::string json = oracle::json_with(scene, "", fmt::format(R"("antialias":{},)", size));
    ASSERT_TRUE(image_of(list_of(json), &pool) == expected) << json;
  }
}

TEST(Coverage, GivesTheCoveredShareOfEachPixel) {
  for (int seed = 0; seed < 32; ++seed) {
    oracle::SceneMaker maker(seed);
    oracle::Scene scene = maker.canvas(6, 10, seed);
    add_polygons(maker, scene, 2, {});
    pull_in(scene);
    const oracle::Scene fine = scaled(scene, 16);
    PixelSet covered;
    for (const oracle::Polygon& polygon : fine.polygons) {
      for (const auto [y, begin, end] : oracle::spans(fine, polygon)) {
        for (int x = begin; x < end; ++x) covered.emplace(y, x);
      }
    }
    std::vector shares(scene.height, std::vector<double>(scene.width));
    for (const auto& [y, x] : covered) shares[y / 16][x / 16] += 1.0 / 256;
    std::string expected = fmt::format(R"("grid":{}}})", shares) + "\n";
    std::erase(expected, ' ');
    const std::string reply = ask("coverage", {oracle::to_json(scene)}, {{"grid", "fractions"}});
    ASSERT_EQ(reply.substr(reply.find(R"("grid")")), expected) << oracle::to_json(scene);
  }
}

}  // namespace
}  // namespace pgon::test
