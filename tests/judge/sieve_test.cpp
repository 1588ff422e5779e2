#include "engine/judge/compare/sieve.h"

#include <gtest/gtest.h>

#include <numeric>

#include "api/formats/scene_formats.h"
#include "engine/judge/compare/drawing.h"
#include "engine/render/build.h"
#include "tests/oracle/scenes.h"

namespace pgon::test {
namespace {

// A colour at the very limit of what one of the pixel's layers may show, hidden or not.
Pixel borderline_color(const Evidence& evidence, const Matcher& matcher,
                       oracle::SceneMaker& maker) {
  if (evidence.layers.empty() || maker.one_in(8)) return matcher.background;
  const PixelLayer& layer = evidence.layers[maker.between(0, std::ssize(evidence.layers) - 1)];
  const auto level = [&](int i) {
    const int low = channel_of(to_pixel(layer.low), i) - matcher.tolerance;
    const int high = channel_of(to_pixel(layer.high), i) + matcher.tolerance;
    return std::clamp(maker.one_in(2) ? low : high, 0, 255);
  };
  return make_pixel(level(0), level(1), level(2));
}

struct Sifted {
  int excusable = 0;
  int removed = 0;
};

void sift(const Model& model, oracle::SceneMaker& maker, Sifted& sifted) {
  Job job;
  const Matcher matcher{int(maker.between(0, 2)), false, to_pixel(model.background())};
  const Leeway leeway(matcher, model.background(), model.depth_margin());
  const std::unique_ptr<Drawing> drawing = make_exact_drawing(model, job);
  Sieve sieve(model, matcher, job);
  std::vector<int> columns(model.width());
  std::iota(columns.begin(), columns.end(), 0);
  std::vector<Evidence> evidence(columns.size());
  std::vector<Pixel> actual(columns.size());
  for (int y = 0; y < model.height(); y += int(maker.between(1, 2))) {
    drawing->seek(y);
    for (Evidence& pixel : evidence) pixel.clear();
    drawing->testify(columns, evidence);
    for (const int x : columns) actual[x] = borderline_color(evidence[x], matcher, maker);
    sieve.seek(y, columns, actual);
    for (const int x : columns) {
      const bool excusable = leeway.may_accept(evidence[x], actual[x]);
      ASSERT_TRUE(sieve.keeps(x) || !excusable) << x << ", " << y;
      sifted.excusable += excusable ? 1 : 0;
      sifted.removed += sieve.keeps(x) ? 0 : 1;
    }
  }
}

TEST(Sieve, KeepsEveryPixelThatItsEvidenceMightExcuse) {
  oracle::SceneMaker maker(1);
  Sifted sifted;
  for (int i = 0; i < 6000; ++i) {
    oracle::Scene drawn = maker.canvas(30, 30, i % 16);
    drawn.by_depth = maker.one_in(2);
    for (std::int64_t count = maker.between(1, 8); count > 0; --count) {
      maker.decorate(drawn.polygons.emplace_back(maker.polygon(drawn)),
                     {.vertex_colors = true, .perspective = i % 3 == 0, .depth = drawn.by_depth});
    }
    Job job;
    const std::string json = oracle::to_json(drawn);
    const Scene scene = kJsonFormat.read(json, job);
    constexpr std::array kSlacks{0.0, 1.0 / 256, 1.0 / 256, 0.06, 0.5};
    sift(Model(scene, build_display_list(scene, scene.settings, job), kSlacks[i % 5]), maker,
         sifted);
    ASSERT_FALSE(HasFailure()) << "slack " << kSlacks[i % 5] << " on " << json;
  }
  EXPECT_GT(sifted.excusable, 100'000);
  EXPECT_GT(sifted.removed, 10'000);
}

}  // namespace
}  // namespace pgon::test
