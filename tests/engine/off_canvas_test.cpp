// Scenes of which nearly all is outside the canvas.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "engine/core/error.h"
#include "tests/engine/drawing.h"

namespace pgon::test {
namespace {

DisplayList seen_part_of(const std::string& json) {
  Job job;
  const Scene scene = kJsonFormat.read(json, job);
  return build_display_list(scene, scene.settings, job, Unseen::left_out);
}

std::string far_triangles(int count) {
  std::string shapes;
  for (int i = 0; i < count; ++i) {
    shapes += fmt::format(R"({{"points":[[{0},-70],[{0},-60],[99,-65]]}},)", i % 90 - 45);
  }
  return shapes;
}

// The list that keeps every shape is held to the oracle elsewhere.
TEST(OffCanvas, LeavingShapesOutChangesNoPixelAndNoSpan) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    std::mt19937 random(seed);
    const auto near_border = [&] { return int(random() % 2 * 160 + random() % 49 - 24) / 4.0; };
    std::string shapes;
    for (int i = 0; i < 200; ++i) {
      const Vec2 at{near_border(), near_border()};
      shapes += far_triangles(97) +
                fmt::format(R"({{{}"color":"#{:06x}","points":[[{},{}],[{},{}],[{},{}]]}},)",
                            i % 2 == 0 ? R"("type":"polyline",)" : "", random() >> 8, at.x, at.y,
                            at.x + 1.5, at.y - 0.25, at.x, at.y + 1);
    }
    const std::string json = fmt::format(
        R"({{"width":40,"height":40,"antialias":{},"sample":"{}","shapes":[{}
            {{"type":"circle","center":[-9,20],"radius":12}}]}})",
        1 + seed % 3, seed % 2 == 0 ? "corner" : "center", shapes);
    const DisplayList whole = list_of(json);
    const DisplayList seen = seen_part_of(json);
    EXPECT_LE(seen.items.size(), 201);
    EXPECT_TRUE(image_of(seen) == image_of(whole)) << seed;
    EXPECT_EQ(spans_of(seen), spans_of(whole)) << seed;
  }
}

TEST(OffCanvas, WhatIsLeftOutStillLeavesTheCanvasAndHasItsFaults) {
  const auto with = [](const std::string& last) {
    return R"({"shapes":[)" + far_triangles(999) + last + "]}";
  };
  const DisplayList list = seen_part_of(with(R"({"points":[[1,1],[1,3],[3,1]]})"));
  EXPECT_EQ(list.items.size(), 1);
  EXPECT_TRUE(list.leaves_canvas);
  EXPECT_EQ(spans_of(list)[999], (SpanList{{1, 1, 3}, {2, 1, 2}}));
  EXPECT_THAT(
      [&] { seen_part_of(with(R"({"points":[[90,0],[99,0],[1000001,9]]})")); },
      testing::Throws<Error>(testing::Field(&Error::place, testing::Field(&Place::shape, 999U))));
}

}  // namespace
}  // namespace pgon::test
