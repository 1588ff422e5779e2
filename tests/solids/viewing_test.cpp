// The camera, culling, clipping and lights, against a ray caster.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <functional>
#include <map>

#include "tests/engine/drawing.h"
#include "tests/solids/world.h"

namespace pgon::test {
namespace {

// The colour of one vertex of the face that a ray has hit.
using VertexColor = std::function<Triple(const Hit& hit, int vertex)>;
using Filter = bool (*)(const Hit& hit);

// Compares the pixels whose nearest face is not in doubt, and returns how many of them show one.
int compare_with_rays(const Image& image, const Model& model, const Viewpoint& view,
                      const VertexColor& color_of, Filter culled = nullptr) {
  const auto nearest = [&](std::vector<Hit> hits) -> std::optional<Hit> {
    if (culled != nullptr) std::erase_if(hits, culled);
    if (hits.empty()) return Hit{.face = -1};
    if (hits.size() > 1 && hits[1].distance - hits[0].distance < 1e-3) return {};
    return hits[0];
  };
  int shown = 0;
  for (int pixel = 0; pixel < view.width * view.height; ++pixel) {
    const int x = pixel % view.width;
    const int y = pixel / view.width;
    const std::optional<Hit> hit = nearest(cast(model, view, x, y));
    Triple expected{};
    for (int i = 0; hit && hit->face >= 0 && i < 3; ++i) {
      expected = expected + hit->weights[i] * color_of(*hit, model.faces[hit->face][i]);
    }
    shown += hit && hit->face >= 0 ? 1 : 0;
    const auto is_off = [&](int channel) {
      return std::abs(channel_of(image.at(x, y), channel) - 255 * expected[channel]) > 0.52;
    };
    if (!hit || !std::ranges::any_of(std::array{0, 1, 2}, is_off)) continue;
    const auto agrees = [&](const std::vector<Hit>& hits) {
      const std::optional<Hit> other = nearest(hits);
      return other && other->face == hit->face;
    };
    if (!std::ranges::all_of(cast_around(model, view, x, y), agrees)) continue;
    ADD_FAILURE() << fmt::format("({}, {}) is {:08x}, and not {} {} {} of face {}", x, y,
                                 image.at(x, y), 255 * expected[0], 255 * expected[1],
                                 255 * expected[2], hit->face);
    break;
  }
  return shown;
}

VertexColor own_colors(const Model& model) {
  return [&model](const Hit& /*hit*/, int vertex) { return model.colors[vertex]; };
}

TEST(Camera, PlacesASquareAsGluPerspectiveDoes) {
  // At 90 degrees and 2 away, the canvas's 20 rows span 4 units.
  const Viewpoint view{.eye = {0, 0, 2}, .fov = 90, .near = 1, .far = 3, .width = 40, .height = 20};
  const std::string square = R"({"points": [[0, 0, 0], [2, 0, 0], [2, 1, 0], [0, 1, 0]]})";
  for (const auto& [origin, first_row] : {std::pair{"top-left", 5}, {"bottom-left", 10}}) {
    const DisplayList list =
        list_of(view.scene(square, fmt::format(R"("origin":"{}","cull":"back",)", origin)));
    SpanList expected;
    for (int y = first_row; y < first_row + 5; ++y) expected.push_back({y, 20, 30});
    EXPECT_EQ(spans_of(list)[0], expected) << origin;
    EXPECT_DOUBLE_EQ(list.z[0], 0.5);  // (far + near) / (far - near) - 2 far near / (2 * 2)
  }
}

TEST(Camera, ShowsWhatRaysHitWithPerspectiveCorrectColors) {
  int shown = 0;
  for (int seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    use_target_for(seed);
    Dice dice(seed);
    // Small meshes and large ones take different ways through the pipeline.
    const Model model = scattered_triangles(seed % 2 == 0 ? 12 : 40, dice);
    const Viewpoint view = random_viewpoint(dice);
    const std::string keys = seed % 3 == 0 ? R"("visibility":"abuffer",)" : "";
    const Image image = image_of(list_of(view.scene(model.json(), keys)));
    shown += compare_with_rays(image, model, view, own_colors(model));
  }
  EXPECT_GT(shown, 100'000);
}

TEST(Camera, FramesTheWholeSceneByItself) {
  for (int seed = 0; seed < 60; ++seed) {
    Dice dice(seed);
    Model model = globe(5, 8, 0.3, dice);
    model.colors.clear();
    const double size = std::pow(10, dice.between(-6, 6));
    const Triple stretch = dice.triple(0.2, 1);
    const Triple place = dice.triple(-100, 100);
    for (Triple& v : model.vertices) {
      v = size * (place + Triple{v[0] * stretch[0], v[1] * stretch[1], v[2] * stretch[2]});
    }
    const int width = 100 + dice.below(200);
    const int height = 100 + dice.below(200);
    const DisplayList list = list_of(
        fmt::format(R"({{"width":{},"height":{},"camera":{{"projection":"{}"}},"shapes":[{}]}})",
                    width, height, seed % 2 == 0 ? "perspective" : "parallel", model.json()));
    const auto [left, right] = std::ranges::minmax(list.vertices, {}, &FixedPoint::x);
    const auto [top, bottom] = std::ranges::minmax(list.vertices, {}, &FixedPoint::y);
    const Triple across{double(left.x) / kGrid / width, 1 - double(right.x) / kGrid / width};
    const Triple down{double(top.y) / kGrid / height, 1 - double(bottom.y) / kGrid / height};
    EXPECT_EQ(list.items.size(), model.faces.size()) << seed;
    EXPECT_GT(std::min({across[0], across[1], down[0], down[1]}), 0.0499) << seed;
    EXPECT_LT(std::min(across[0] + across[1], down[0] + down[1]), 0.1001) << seed;
    EXPECT_TRUE(-1 < list.z_min && list.z_max < 1) << seed;
  }
}

TEST(Culling, DropsTheFacesThatRaysHitFromThatSide) {
  int shown = 0;
  for (int seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Model model = scattered_triangles(seed % 2 == 0 ? 12 : 40, dice);
    const Viewpoint view = random_viewpoint(dice);
    const bool back = seed % 4 < 2;
    const Image image = image_of(
        list_of(view.scene(model.json(), back ? R"("cull":"back",)" : R"("cull":"front",)")));
    const Filter is_front = [](const Hit& hit) { return hit.front; };
    const Filter is_back = [](const Hit& hit) { return !hit.front; };
    shown += compare_with_rays(image, model, view, own_colors(model), back ? is_back : is_front);
  }
  EXPECT_GT(shown, 30'000);
}

TEST(Culling, WithoutACameraAPositiveAreaIsABack) {
  const std::vector<SpanList> shapes = spans_of(list_of(R"({"cull": "back", "shapes": [
      {"points": [[0, 0], [2, 0], [2, 1], [0, 1]]}, {"points": [[0, 1], [2, 1], [2, 0], [0, 0]]}]})"));
  EXPECT_EQ(shapes, (std::vector<SpanList>{{}, {{0, 0, 2}}}));
}

// A camera on an axis of a smooth globe sees many edges exactly on samples.
std::pair<Model, Viewpoint> closed_mesh_in_view(int seed) {
  Dice dice(seed);
  const bool aligned = seed % 3 == 0;
  const Model model = globe(seed % 2 == 0 ? 1 : 5, 8, aligned ? 0 : 0.3, dice);
  Viewpoint view = random_viewpoint(dice);
  if (aligned) {
    view.eye = {0, 0, std::sqrt(inner(view.eye, view.eye))};
    view.target = {};
  }
  // So narrow a view puts vertices beyond the guard band.
  if (seed % 5 == 0) (view.extent > 0 ? view.extent : view.fov) = 2e-5;
  return {model, view};
}

TEST(Clipping, LeavesNoCrackAndNoOverlapInAClosedMesh) {
  int inside = 0;
  for (int seed = 0; seed < 120; ++seed) {
    auto [model, view] = closed_mesh_in_view(seed);
    model.colors.clear();
    // Each layer halves what is left of the background, so a pixel's level counts them.
    const Image image = image_of(list_of(view.scene(model.json(R"("opacity":0.5,)"))));
    for (int pixel = 0; pixel < view.width * view.height; ++pixel) {
      const int x = pixel % view.width;
      const int y = pixel / view.width;
      const auto layers =
          std::size_t(std::lround(-std::log2(1 - channel_of(image.at(x, y), 0) / 255.5)));
      inside += layers > 0 ? 1 : 0;
      if (cast(model, view, x, y).size() == layers) continue;
      const auto agrees = [&](const std::vector<Hit>& hits) { return hits.size() == layers; };
      ASSERT_TRUE(std::ranges::any_of(cast_around(model, view, x, y), agrees))
          << fmt::format("seed {}: {} layers at ({}, {})", seed, layers, x, y);
    }
  }
  EXPECT_GT(inside, 100'000);
}

// One bit for each plane of the view volume that a vertex lies on.
unsigned planes_of(const DisplayList& list, std::uint32_t vertex) {
  constexpr Fixed kGuard = 899'999 * kGrid;
  const auto [x, y] = list.vertices[vertex];
  const double z = list.z[vertex];
  unsigned planes = 0;
  for (const bool on : {z < -1 + 1e-9, z > 1 - 1e-9, x<-kGuard, x> kGuard, y<-kGuard, y> kGuard}) {
    planes = planes << 1 | (on ? 1 : 0);
  }
  return planes;
}

// Rounding to the grid would hide most differences, but the depth shows one in the last bit.
TEST(Clipping, GivesASharedEdgeTheSameNewVertexOnBothSides) {
  unsigned planes_met = 0;
  for (int seed = 0; seed < 1000; ++seed) {
    use_target_for(seed);
    const auto [model, view] = closed_mesh_in_view(seed);
    const DisplayList list =
        list_of(view.scene(seed % 7 == 0 ? model.polygons_json() : model.json()));
    using Place = std::pair<FixedPoint, double>;
    std::map<std::pair<Place, Place>, int> windings;
    for (const Item& item : list.items) {
      list.for_each_edge(item, [&](std::uint32_t from, std::uint32_t to) {
        const unsigned shared = planes_of(list, from) & planes_of(list, to);
        planes_met |= shared;
        const Place a{list.vertices[from], list.z[from]};
        const Place b{list.vertices[to], list.z[to]};
        if (shared == 0 && a != b) windings[std::minmax(a, b)] += a < b ? 1 : -1;
      });
    }
    ASSERT_EQ(std::ranges::count_if(windings, [](const auto& edge) { return edge.second != 0; }), 0)
        << seed;
  }
  EXPECT_EQ(planes_met, 0b111111);
}

TEST(Clipping, CutsALineThatRunsBehindTheEye) {
  // A unit below the eye, it leaves the canvas 1 ahead and ends 4 ahead, in row 8 + 8 / 4.
  const Viewpoint view{.eye = {}, .target = {0, 0, -1}, .fov = 90, .width = 16, .height = 16};
  const DisplayList list =
      list_of(view.scene(R"({"type": "extrude", "points": [[0, -1, 5]], "by": [0, 0, -9]})"));
  SpanList expected;
  for (int y = 10; y < 16; ++y) expected.push_back({y, 8, 9});
  EXPECT_EQ(spans_of(list)[0], expected);
}

constexpr const char* kLights = R"("lights": [{"type": "ambient", "color": [0.1, 0.15, 0.2]},
    {"type": "directional", "toward": [1, 2, 2], "color": [0.6, 0.5, 0.4]},
    {"type": "point", "position": [-2, 0.5, 1], "color": [0.3, 0.4, 0.7]}],)";
constexpr const char* kGloss = R"("specular": 0.5, "shininess": 12.5,)";

// Under kLights and kGloss.
Triple lit(const Triple& color, const Triple& place, const Triple& normal, const Viewpoint& view) {
  const Triple to_eye = unit(view.eye - (view.extent > 0 ? view.target : place));
  Triple sum{0.1 * color[0], 0.15 * color[1], 0.2 * color[2]};
  for (const auto& [toward, light] : {std::pair<Triple, Triple>{{1, 2, 2}, {0.6, 0.5, 0.4}},
                                      {Triple{-2, 0.5, 1} - place, {0.3, 0.4, 0.7}}}) {
    const double lambert = inner(unit(normal), unit(toward));
    if (lambert <= 0) continue;
    const double aim = std::max(0.0, inner(unit(normal), unit(unit(toward) + to_eye)));
    for (int i = 0; i < 3; ++i)
      sum[i] += light[i] * (color[i] * lambert + 0.5 * std::pow(aim, 12.5));
  }
  return {std::min(sum[0], 1.0), std::min(sum[1], 1.0), std::min(sum[2], 1.0)};
}

TEST(Lighting, FlatAndGouraudFollowTheFormula) {
  int shown = 0;
  for (int seed = 0; seed < 64; ++seed) {
    SCOPED_TRACE(seed);
    use_target_for(seed / 8);
    Dice dice(seed);
    const bool smooth = (seed & 1) != 0;
    Model model = globe((seed & 2) != 0 ? 4 : 1, 7, 0.2, dice);
    if ((seed & 4) != 0) model.colors.clear();
    const std::vector<Triple> normals = model.vertex_normals();
    const Viewpoint view = random_viewpoint(dice);
    const auto color_of = [&](const Hit& hit, int vertex) {
      const Triple color = model.colors.empty() ? Triple{1, 1, 1} : model.colors[vertex];
      const double side = hit.front ? 1 : -1;
      if (smooth) return lit(color, model.vertices[vertex], side * normals[vertex], view);
      Triple center{};
      for (const int v : model.faces[hit.face]) center = center + 1.0 / 3 * model.vertices[v];
      return lit(color, center, side * model.normal_of(hit.face), view);
    };
    const std::string keys = std::string(smooth ? R"("shading":"gouraud",)" : "") + kLights;
    const Image image = image_of(list_of(view.scene(model.json(kGloss), keys)));
    shown += compare_with_rays(image, model, view, color_of);
  }
  EXPECT_GT(shown, 50'000);
}

TEST(Lighting, GivenNormalsFollowATransformByItsInverseTranspose) {
  // Stretching x by 2 turns (8, 0, 3) into (4, 0, 3), whose cosine with the light is 3 / 5.
  const Image image = image_of(list_of(Viewpoint{}.scene(
      R"({"type": "mesh", "vertices": [[-1, -1, 0], [1, -1, 0], [0, 1, 0]], "faces": [[0, 1, 2]],
          "normals": [[8, 0, 3], [8, 0, 3], [8, 0, 3]], "transform": [{"scale": [2, 1, 1]}]})",
      R"("shading": "gouraud", "lights": [{"type": "directional", "toward": [0, 0, 1]}],)")));
  EXPECT_EQ(image.at(24, 18), make_pixel(153, 153, 153));
}

TEST(LargeMesh, IsItsFacesDrawnOneByOneOnAnyThreadsAndVectors) {
  ThreadPool pool(3);
  for (int seed = 0; seed < 6; ++seed) {
    Dice dice(seed);
    Model model = globe(70, 130, 0.02, dice);  // several chunks of points and of faces
    if (seed % 3 == 2) model.colors.clear();
    Viewpoint view = random_viewpoint(dice);
    view.width = view.height = 200;
    const std::string keys =
        std::string(seed % 2 == 0 ? R"("cull":"front",)" : "") + (seed % 3 != 0 ? kLights : "");
    const Image expected = image_of(list_of(view.scene(model.polygons_json(), keys)));
    use_target_for(seed);
    EXPECT_TRUE(image_of(list_of(view.scene(model.json(), keys), &pool), &pool) == expected)
        << seed;
    EXPECT_LT(std::ranges::count(expected.pixels, make_pixel(0, 0, 0)), 39'000) << seed;
  }
}

}  // namespace
}  // namespace pgon::test
