#include <png.h>

#include <array>
#include <nlohmann/json.hpp>

#include "api/operations/picture.h"
#include "engine/render/build.h"
#include "tests/bench/bench.h"
#include "tests/bench/engine.h"
#include "tests/bench/peers/peer.h"

namespace pgon::bench {
namespace {

Pixel read_color(const nlohmann::json& text) {
  const auto rgb = std::uint32_t(std::strtoul(&text.get_ref<const std::string&>()[1], nullptr, 16));
  return make_pixel(rgb >> 16, rgb >> 8 & 255, rgb & 255);
}

Workload read_with_nlohmann(const std::string& text) {
  const nlohmann::json scene = nlohmann::json::parse(text);
  Workload workload{scene["width"], scene["height"], scene["shapes"][0].contains("colors")};
  for (const nlohmann::json& shape : scene["shapes"]) {
    const nlohmann::json& points = shape["points"];
    const Pixel flat = workload.shaded ? 0 : read_color(shape["color"]);
    for (std::size_t i = 0; i < points.size(); ++i) {
      const nlohmann::json& point = points[i];
      workload.indices.push_back(std::uint32_t(workload.vertices.size()));
      workload.vertices.push_back({point[0], point[1], workload.shaded ? double(point[2]) : 0,
                                   workload.shaded ? read_color(shape["colors"][i]) : flat});
    }
    workload.sizes.push_back(std::uint32_t(points.size()));
  }
  return workload;
}

// With libpng's defaults.
std::string write_with_libpng(const Peer& peer, int width, int height) {
  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp writer, png_bytep bytes, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(writer))->append(reinterpret_cast<char*>(bytes), size);
  };
  png_set_write_fn(png, &file, append, nullptr);
  png_set_IHDR(png, info, width, height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_write_info(png, info);
  png_set_filler(png, 0, PNG_FILLER_AFTER);
  png_set_bgr(png);
  for (int y = 0; y < height; ++y) {
    png_write_row(png, reinterpret_cast<png_const_bytep>(peer.row(y)));
  }
  png_write_end(png, nullptr);
  png_destroy_write_struct(&png, &info);
  return file;
}

// Prints one row, and returns the ratio. The peers keep their canvases from run to run.
double race_pipelines(std::string_view name) {
  const Workload workload = make_workload(name);
  const std::string text = to_json(workload);
  std::string ours;
  std::array<std::string, 2> theirs;
  std::vector<std::function<void()>> contenders{[&] { ours = operate("render", {text}); }};
  std::vector<std::unique_ptr<Peer>> peers;
  if (!workload.shaded) peers.push_back(make_cairo(workload.width, workload.height));
  if (workload.indices.size() == 3 * workload.sizes.size()) {
    peers.push_back(make_llvmpipe(workload.width, workload.height));
  }
  contenders.reserve(1 + peers.size());
  for (const auto& peer : peers) {
    contenders.emplace_back([&, &file = theirs[contenders.size() - 1]] {
      const Workload parsed = read_with_nlohmann(text);
      peer->load(parsed);
      peer->draw();
      file = write_with_libpng(*peer, parsed.width, parsed.height);
    });
  }
  const std::vector<double> times = race(contenders);
  Image expected;
  fill(to_scene(workload), expected);
  for (const auto& peer : peers) check_drawn(name, *peer, expected);

  const auto fastest = std::min_element(times.begin() + 1, times.end());
  const double best = *fastest;
  print_row({std::string(name), figure(times[0]), figure(best), at_least(best / times[0], 8),
             figure(double(ours.size()) / 1024),
             figure(double(theirs[fastest - times.begin() - 1].size()) / 1024)});
  return best / times[0];
}

void run_png() {
  print_header({"workload", "pgon", "nlohmann + Cairo or llvmpipe + libpng", "ratio", "pgon's KiB",
                "libpng's KiB"});
  std::vector<double> ratios;
  for (const std::string_view name : kWorkloads) {
    if (wanted(name)) ratios.push_back(race_pipelines(name));
  }
  if (ratios.size() < kWorkloads.size()) return;
  print_row({"geometric mean", "", "", at_least(geometric_mean(ratios), 8), "", ""});
}

void run_threads() {
  print_header({"workload", "one thread", "two threads", "ratio"});
  ThreadPool two(2);
  for (const std::string_view name : kWorkloads) {
    if (name == "class" || !wanted(name)) continue;
    const Scene scene = to_scene(make_workload(name));
    const auto draw_on = [&](ThreadPool* pool) {
      return [&, pool] {
        Job job({}, pool);
        draw_picture(build_display_list(scene, scene.settings, job, Unseen::left_out), {}, job);
      };
    };
    const std::vector<double> times = race({draw_on(nullptr), draw_on(&two)});
    print_row({std::string(name), figure(times[0]), figure(times[1]),
               at_least(times[0] / times[1], 1.5)});
  }
}

const Section kPng("png", "scene text to PNG, one thread", run_png);
const Section kThreads("threads", "parsed scene to PNG, two threads against one", run_threads);

}  // namespace
}  // namespace pgon::bench
