// 3D scenes in spans, coverage, explain, trace and diff.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/solids/world.h"
#include "tests/support/asking.h"

namespace pgon::test {
namespace {

using Json = nlohmann::json;

constexpr std::array kMethods{"zbuffer", "abuffer", "depth-sort"};

// Seeded triangles that pierce each other, from a camera whose near plane often cuts them.
struct Shot {
  Dice dice;
  Model model;
  Viewpoint view = random_viewpoint(dice);

  Shot(int seed, int faces) : dice(seed), model(scattered_triangles(faces, dice)) {}

  // The faces at a sample, nearest first, unless rounding could change them.
  std::optional<std::vector<int>> faces_at(int x, int y) const {
    std::array<std::vector<int>, 4> lists;
    std::ranges::transform(cast_around(model, view, x, y), lists.begin(), [](const auto& hits) {
      std::vector<int> faces(hits.size());
      std::ranges::transform(hits, faces.begin(), &Hit::face);
      return faces;
    });
    return std::ranges::count(lists, lists[0]) == 4 ? std::optional(lists[0]) : std::nullopt;
  }
};

// The shapes of a `spans` reply at each pixel, row by row.
std::vector<std::vector<int>> shapes_by_pixel(const std::string& text) {
  const Json reply = Json::parse(text);
  const int width = reply["width"];
  std::vector<std::vector<int>> pixels(width * reply["height"].get<std::size_t>());
  for (const Json& shape : reply["shapes"]) {
    for (const auto& [y, begin, end] : shape["spans"].get<std::vector<std::array<int, 3>>>()) {
      for (int x = begin; x < end; ++x) pixels[y * width + x].push_back(shape["index"]);
    }
  }
  return pixels;
}

TEST(SpansAndCoverage, HaveWhatRaysHitUnderEveryMethod) {
  int covered = 0;
  for (int seed = 0; seed < 24; ++seed) {
    const Shot shot(seed, 10);
    const std::string scene = shot.view.scene(
        shot.model.polygons_json(), fmt::format(R"("visibility":"{}",)", kMethods[seed % 3]));
    const auto all = shapes_by_pixel(ask("spans", {scene}, {}));
    const auto visible = shapes_by_pixel(ask("spans", {scene}, {{"visible", "true"}}));
    const Json ids = Json::parse(ask("coverage", {scene}, {{"grid", "ids"}}))["grid"];
    const Json counts = Json::parse(ask("coverage", {scene}, {{"grid", "counts"}}))["grid"];
    for (int pixel = 0; pixel < std::ssize(all); ++pixel) {
      const auto [y, x] = std::div(pixel, shot.view.width);
      const std::optional<std::vector<int>> faces = shot.faces_at(x, y);
      if (!faces) continue;
      const int front = faces->empty() ? -1 : faces->front();
      covered += front >= 0 ? 1 : 0;
      ASSERT_TRUE(std::ranges::is_permutation(all[pixel], *faces)) << seed;
      ASSERT_EQ(visible[pixel], std::vector(front >= 0 ? 1 : 0, front)) << seed;
      ASSERT_EQ(ids[y][x].get<int>(), front) << seed;
      ASSERT_EQ(counts[y][x].get<std::size_t>(), faces->size()) << seed;
    }
  }
  EXPECT_GT(covered, 10'000);
}

// Faces keep their numbers although others are culled or clipped away.
TEST(Explain, ListsTheFragmentsThatARayHitsWithDepthsAndWeights) {
  std::size_t fragments = 0;
  for (int seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    const Shot shot(seed, seed % 4 == 0 ? 20 : 60);
    const Viewpoint& view = shot.view;
    if (!shot.faces_at(20, 15)) continue;
    std::vector<Hit> hits = cast(shot.model, view, 20, 15);
    const bool culls = seed % 3 == 0;
    std::erase_if(hits, [&](const Hit& hit) { return culls && !hit.front; });
    const Json reply =
        Json::parse(ask("explain", {view.scene(shot.model.json(R"("opacity":0.25,)"))},
                        {{"x", "20"},
                         {"y", "15"},
                         {"cull", culls ? "back" : "none"},
                         {"visibility", kMethods[1 + seed / 4 % 2]}}));
    ASSERT_EQ(reply["fragments"].size(), hits.size());
    for (std::size_t i = 0; i < hits.size(); ++i) {
      const double share = (hits[i].distance - view.near) / (view.far - view.near);
      const double depth = 2 * share * (view.extent > 0 ? 1 : view.far / hits[i].distance) - 1;
      const Json& fragment = reply["fragments"][i];
      EXPECT_EQ(fragment["face"].get<int>(), hits[i].face);
      EXPECT_NEAR(fragment["depth"].get<double>(), depth, 1e-6);
      EXPECT_NEAR(fragment["weight"].get<double>(), 0.25 * std::pow(0.75, i), 1e-6);
    }
    fragments += hits.size();
  }
  EXPECT_GT(fragments, 200);
}

TEST(Trace, FindsAFaceByItsOwnNumberWhenOthersAreCulled) {
  const std::string scene = R"({"cull": "back", "shapes": [{"type": "mesh",
      "vertices": [[0, 0], [4, 0], [4, 1], [0, 1]], "faces": [[0, 1, 2], [3, 2, 1, 0]]}]})";
  EXPECT_EQ(Json::parse(ask("trace", {scene}, {{"face", "1"}}))["rows"][0]["spans"].dump(),
            "[[0,0,4]]");
  EXPECT_THAT([&] { ask("trace", {scene}, {}); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("face 0 of shape 0 is culled")));
}

// A ray caster's picture: right if `mistake` is empty, else with that mistake of the catalogue.
std::string cast_picture(const Shot& shot, std::string_view mistake) {
  const auto& [dice, model, view] = shot;
  const auto distance_of = [&](int vertex) {
    return inner(shot.model.vertices[vertex] - shot.view.eye,
                 unit(shot.view.target - shot.view.eye));
  };
  std::string ppm = fmt::format("P6 {} {} 255\n", view.width, view.height);
  for (int pixel = 0; pixel < view.width * view.height; ++pixel) {
    const auto [y, x] = std::div(pixel, view.width);
    std::vector<Hit> hits = cast(model, view, x, y);
    if (mistake == "depth-reversed") std::ranges::reverse(hits);
    if (mistake == "depth-ignored") std::ranges::sort(hits, std::greater(), &Hit::face);
    if (mistake == "depth-constant") {
      std::ranges::sort(hits, {},
                        [&](const Hit& hit) { return distance_of(shot.model.faces[hit.face][0]); });
    }
    if (mistake == "depth-cleared-to-zero") {
      const double middle = 2 * view.near * view.far / (view.near + view.far);
      std::erase_if(hits, [&](const Hit& hit) { return hit.distance >= middle; });
    }
    Triple color{};
    for (int i = 0; i < 3 && !hits.empty(); ++i) {
      const int vertex = model.faces[hits[0].face][i];
      const double scale =
          mistake == "affine-interpolation" ? distance_of(vertex) / hits[0].distance : 1;
      color = color + scale * hits[0].weights[i] * model.colors[vertex];
    }
    for (const double channel : color) ppm += char(std::lround(255 * channel));
  }
  return ppm;
}

TEST(Diff, PassesARayCasterUnderEveryMethod) {
  for (int seed = 0; seed < 30; ++seed) {
    const Shot shot(seed, 40);
    const std::string verdict =
        ask("diff", {shot.view.scene(shot.model.json()), cast_picture(shot, "")},
            {{"visibility", kMethods[seed % 3]}});
    EXPECT_TRUE(Json::parse(verdict)["pass"].get<bool>()) << seed << verdict;
  }
}

TEST(Diff, NamesTheDepthMistakesThroughACamera) {
  for (const char* mistake : {"depth-reversed", "depth-ignored", "depth-constant",
                              "depth-cleared-to-zero", "affine-interpolation"}) {
    for (int seed = 0; seed < 6; ++seed) {
      Shot shot(seed, 12);
      shot.view = {.eye = {1, 1, 4}, .near = 2, .far = 50, .width = 64, .height = 64};
      const std::string verdict =
          ask("diff", {shot.view.scene(shot.model.json()), cast_picture(shot, mistake)},
              {{"visibility", kMethods[seed % 3]}});
      EXPECT_EQ(Json::parse(verdict).value("/diagnosis/0/cause"_json_pointer, ""), mistake)
          << seed << verdict;
    }
  }
}

}  // namespace
}  // namespace pgon::test
