// The 3D pipeline's speed, and its agreement with Mesa.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "api/formats/scene_formats.h"
#include "tests/bench/bench.h"
#include "tests/bench/engine.h"
#include "tests/bench/peers/mesa_model.h"
#include "tests/bench/peers/peer.h"
#include "tests/support/png.h"

namespace pgon::bench {
namespace {

using namespace test;

// As OpenGL has them.
constexpr const char* kGlRules = R"("origin": "bottom-left", "sample": "center",)";
constexpr Viewpoint kView{.eye = {0.5, 1, 3}, .near = 1, .far = 6, .width = 1920, .height = 1080};

Scene scene_of(const std::string& json) {
  Job job;
  return kJsonFormat.read(json, job);
}

// A closed surface that fills most of kView, with lobes that hide each other.
Model lobed_solid(int triangles) {
  Dice dice(1 + seed());
  const int rings = int(std::lround(std::sqrt(triangles / 4.0)));
  Model model = globe(rings, 2 * rings, 0, dice);
  model.colors.clear();
  for (auto& [x, y, z] : model.vertices) {
    const double reach = 1 + 0.2 * std::sin(9 * x + 1) * std::sin(9 * y + 2) * std::sin(9 * z + 3);
    x *= 1.7 * reach;
    y *= reach;
    z *= reach;
  }
  return model;
}

// The share of our painted pixels in which Mesa's grey is within a few levels.
double agreement(const Image& ours, const Image& mesa) {
  double painted = 0;
  double close = 0;
  for (std::size_t i = 0; i < ours.pixels.size(); ++i) {
    const int level = channel_of(ours.pixels[i], 1);
    painted += level > 0 ? 1 : 0;
    close += level > 0 && std::abs(level - channel_of(mesa.pixels[i], 1)) <= 4 ? 1 : 0;
  }
  return close / painted;
}

void print_race(std::string_view name, const std::vector<double>& times) {
  print_row(
      {std::string(name), figure(times[0]), figure(times[1]), at_least(times[1] / times[0], 2)});
}

// Leaves out the diagonals of a globe, as a modelling program would.
void join_into_quads(Scene& scene, const Model& globe) {
  const auto is_at_top = [](const std::array<int, 3>& face) { return face[0] == 0; };
  const std::size_t ring = 2 * std::ranges::count_if(globe.faces, is_at_top);
  scene.indices.clear();
  scene.contour_sizes.clear();
  const auto add = [&](std::initializer_list<int> face) {
    scene.indices.insert(scene.indices.end(), face.begin(), face.end());
    scene.contour_sizes.push_back(std::uint32_t(face.size()));
  };
  for (std::size_t face = 0; face < globe.faces.size(); ++face) {
    const auto [a, b, c] = globe.faces[face];
    if (a == 0 || b == 1) {
      add({a, b, c});
    } else if (face % 2 == 1) {
      add({a, globe.faces[face + ring - 1][1], b, c});
    }
  }
  scene.shapes[0].contours.count = std::uint32_t(scene.contour_sizes.size());
  scene.details[0].corners.count = std::uint32_t(scene.indices.size());
}

// Both get vertex normals. Under flat shading Mesa lights a face by one of them, while pgon finds
// the face's own.
void race_lit_mesh(std::string_view name, Shading shading, Cull cull, bool quads = false) {
  if (!wanted(name)) return;
  const Model model = lobed_solid(1'000'000);
  std::vector<Triple> normals = model.vertex_normals();
  std::ranges::transform(normals, normals.begin(), unit);
  Scene scene = scene_of(kView.scene(model.json(fmt::format(R"("normals":{},)", normals)),
                                     std::string(kGlRules) + kModelLights));
  if (quads) join_into_quads(scene, model);
  scene.settings.shading = shading;
  scene.settings.cull = cull;
  MesaModel mesa(model, kView, OSMESA_BGRA, normals);
  glShadeModel(shading == Shading::flat ? GL_FLAT : GL_SMOOTH);
  if (cull == Cull::back) glEnable(GL_CULL_FACE);

  Image canvas;
  const std::vector<double> times = race({[&] { fill(scene, canvas); }, [&] { mesa.draw(); }});
  if (!(agreement(canvas, mesa.canvas()) > 0.9)) {
    throw std::runtime_error(fmt::format("{}: llvmpipe drew something else", name));
  }
  print_race(name, times);
}

// Each covers half of the canvas, and they pierce each other.
void race_screen_sized(std::string_view name, std::uint32_t count) {
  if (!wanted(name)) return;
  Dice dice(count + seed());
  Workload workload{1920, 1080, true};
  for (std::uint32_t index = 0; index < 3 * count; ++index) {
    const std::uint32_t corner = (index / 3 + index % 3) % 4;
    const double x = corner == 1 || corner == 2 ? 1920 : 0;
    const double y = corner >= 2 ? 1080 : 0;
    workload.vertices.push_back({x + dice.between(-60, 60), y + dice.between(-60, 60),
                                 dice.between(0.05, 0.95),
                                 Pixel(dice.below(1 << 24)) | make_pixel(0, 0, 0)});
    workload.indices.push_back(index);
  }
  workload.sizes.assign(count, 3);
  const Scene scene = to_scene(workload);
  const std::unique_ptr<Peer> mesa = make_llvmpipe(workload.width, workload.height);
  mesa->load(workload);
  Image canvas;
  const std::vector<double> times = race({[&] { fill(scene, canvas); }, [&] { mesa->draw(); }});
  check_drawn(name, *mesa, canvas);
  print_race(name, times);
}

void run_solids() {
  print_header({"workload", "pgon", "llvmpipe", "ratio"});
  race_lit_mesh("lit-gouraud", Shading::gouraud, Cull::none);
  race_lit_mesh("lit-flat", Shading::flat, Cull::none);
  race_lit_mesh("lit-culled", Shading::gouraud, Cull::back);
  race_lit_mesh("lit-quads", Shading::gouraud, Cull::none, true);
  race_screen_sized("screen-4", 4);
  race_screen_sized("screen-16", 16);
}

void race_abuffer(std::string_view name, float opacity) {
  if (!wanted(name)) return;
  const Scene opaque = to_scene(make_workload("soup"), R"("visibility":"zbuffer",)");
  Scene layered = opaque;
  layered.settings.visibility = Visibility::abuffer;
  for (Shape& shape : layered.shapes) shape.opacity = opacity;
  Image canvas;
  const std::vector<double> times =
      race({[&] { fill(layered, canvas); }, [&] { fill(opaque, canvas); }});
  print_row(
      {std::string(name), figure(times[0]), figure(times[1]), at_most(times[0] / times[1], 3)});
}

// The canvas grows with the mesh, so that its faces stay as large and all of them need sorting.
void time_depth_sort() {
  print_header({"triangles", "canvas", "depth-sort", "zbuffer", "growth over that of n log n"});
  double last = 0;
  for (const auto [triangles, height] :
       {std::array{10'000, 216}, {100'000, 684}, {1'000'000, 2160}}) {
    Viewpoint view = kView;
    view.width = height * 16 / 9;
    view.height = height;
    const Scene buffered = scene_of(view.scene(lobed_solid(triangles).json(), kModelLights));
    Scene sorted = buffered;
    sorted.settings.visibility = Visibility::depth_sort;
    Image canvas;
    const std::vector<double> times =
        race({[&] { fill(sorted, canvas); }, [&] { fill(buffered, canvas); }});
    const double each = times[0] / (triangles * std::log(triangles));
    print_row({std::to_string(triangles), fmt::format("{} × {}", view.width, height),
               figure(times[0]), figure(times[1]), last > 0 ? at_most(each / last, 1.25) : "–"});
    last = each;
  }
}

void run_hiding() {
  print_header({"soup", "abuffer", "zbuffer, opaque", "ratio"});
  race_abuffer("opaque", 1);
  race_abuffer("translucent", 0.5);
  if (wanted("depth-sort")) time_depth_sort();
}

std::string to_ppm(const Image& image) {
  std::string ppm = fmt::format("P6 {} {} 255\n", image.width, image.height);
  for (int y = image.height - 1; y >= 0; --y) ppm += rgb_bytes(image.row(y));
  return ppm;
}

bool passes(const std::string& verdict) {
  return verdict.find(R"("pass":true)") != std::string::npos;
}

bool crosses_near_plane(const Model& model, const Viewpoint& view) {
  const auto is_ahead = [&](int vertex) {
    return inner(model.vertices[vertex] - view.eye, unit(view.target - view.eye)) > view.near;
  };
  return std::ranges::any_of(model.faces, [&](const std::array<int, 3>& face) {
    return std::ranges::count_if(face, is_ahead) % 3 != 0;
  });
}

// The control is the same picture against a camera whose field of view is 1% wider.
void check_against_mesa(std::string_view name, Model (*make)(Dice& dice)) {
  constexpr int kScenes = 200;
  if (!wanted(name)) return;
  int crossing = 0;
  int controls = 0;
  std::vector<std::string> failed;
  for (std::uint32_t own = kScenes * seed(); own < kScenes * (seed() + 1); ++own) {
    Dice dice(own);
    const Model model = make(dice);
    Viewpoint view = random_viewpoint(dice);
    view.width = 320;
    view.height = 240;
    const std::string picture = to_ppm(MesaModel(model, view, OSMESA_RGBA).draw());
    const auto judge = [&] {
      return operate("diff", {view.scene(model.json(), kGlRules), picture});
    };
    crossing += crosses_near_plane(model, view) ? 1 : 0;
    if (const std::string verdict = judge(); !passes(verdict)) {
      failed.push_back(fmt::format("seed {}: {}", own, verdict));
    }
    view.fov *= 1.01;
    view.extent *= 1.01;
    controls += passes(judge()) ? 1 : 0;
  }
  print_row({std::string(name), std::to_string(kScenes), std::to_string(crossing),
             std::to_string(kScenes - failed.size()), std::to_string(controls)});
  if (!failed.empty()) throw std::runtime_error(fmt::format("{}", fmt::join(failed, "")));
  if (controls > kScenes / 10) throw std::runtime_error("too many pass with a wrong camera");
}

void run_mesa() {
  print_header({"model", "scenes", "cross the near plane", "pass", "pass with a wrong camera"});
  check_against_mesa("triangles", [](Dice& dice) { return scattered_triangles(20, dice); });
  check_against_mesa("globe", [](Dice& dice) { return globe(6, 10, 0.3, dice); });
}

const Section kSolids(
    "solids", "a lit mesh of 1,000,000 triangles, and screen-sized ones, at 1080p, one thread",
    run_solids);
const Section kHiding("hiding", "the hidden-surface methods against the z-buffer, one thread",
                      run_hiding);
const Section kMesa("mesa", "llvmpipe's pictures of seeded 3D scenes, judged by diff", run_mesa);

}  // namespace
}  // namespace pgon::bench
