// What has no peer: each type of shape and each input format, as a user would wait for it.

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <random>

#include "tests/bench/bench.h"
#include "tests/bench/calls.h"
#include "tests/bench/workloads.h"

namespace pgon::bench {
namespace {

// A shape about 40 pixels across. In its keys, @ stands for its points and $ for the first of them.
struct Kind {
  std::string_view name, keys;
  int points;
  bool has_depth = false;
  int count = 30'000;
};

constexpr auto kKinds = std::to_array<Kind>({
    {"polygon", R"("points":@)", 5},
    {"nonzero", R"("points":@,"fill_rule":"nonzero")", 5},
    {"depth", R"("points":@)", 5, true},
    {"translucent", R"("points":@,"opacity":0.5)", 5},
    {"pattern", R"("points":@,"pattern":["10","01"])", 5},
    {"outline", R"("points":@,"outline":"#ffffff")", 5},
    {"group", R"("type":"group","transform":[{"rotate":1}],"shapes":[{"points":@}])", 5},
    {"polyline", R"("type":"polyline","points":@)", 5},
    {"circle", R"("type":"circle","center":$,"radius":19.5)", 1},
    {"n-gon", R"("type":"circle","center":$,"radius":19.5,"segments":16)", 1},
    {"turned-ellipse", R"("type":"ellipse","center":$,"radii":[20,9],"transform":[{"rotate":1}])",
     1},
    {"bezier", R"("type":"spline","points":@)", 4},
    {"b-spline", R"("type":"spline","basis":"b-spline","closed":true,"points":@)", 5},
    {"catmull-rom", R"("type":"spline","basis":"catmull-rom","points":@)", 5},
    {"edge-table", R"("type":"mesh","vertices":@,"edges":[[0,1],[1,2],[2,3],[3,0]])", 4},
    {"mesh", R"("type":"mesh","vertices":@,"faces":[[0,1,2],[0,2,3],[0,3,1],[1,3,2]])", 4, true},
    {"extrude", R"("type":"extrude","points":@,"by":[5,5,1])", 4},
    {"revolve", R"("type":"revolve","points":[[0,0],[20,9],[9,40]],"transform":[{"translate":$}])",
     1, false, 3'000},
    {"patch", R"("type":"patch","points":@)", 16, true, 1'000},
});

std::string scene_of(const Kind& kind, int count, int width, int height) {
  std::mt19937 random(count + seed());
  const auto below = [&](int end) { return double(random() % (std::uint32_t(end) * 100)) / 100; };
  std::vector<std::string> shapes(count);
  for (std::string& shape : shapes) {
    const Vec2 corner{std::floor(below(width)) - 20, std::floor(below(height)) - 20};
    std::vector<std::string> points(kind.points);
    for (std::string& point : points) {
      point = fmt::format("[{:.2f},{:.2f}{}]", corner.x + below(40), corner.y + below(40),
                          kind.has_depth ? fmt::format(",{}", below(1)) : "");
    }
    shape = fmt::format(R"({{"color":"#{:06x}",)", random() >> 8);
    for (const char c : kind.keys) {
      shape += c == '@'   ? fmt::format("[{}]", fmt::join(points, ","))
               : c == '$' ? points[0]
                          : std::string(1, c);
    }
    shape += '}';
  }
  return fmt::format(R"({{"width":{},"height":{},"shapes":[{}]}})", width, height,
                     fmt::join(shapes, ","));
}

void run_kinds() {
  const test::TestServer server;
  print_header({"shape", "12 on 50 × 50: curl", "command", "how many at 1080p", "curl", "command"});
  for (const Kind& kind : kKinds) {
    if (!wanted(kind.name)) continue;
    test::write_file(server.folder() / "few", scene_of(kind, 12, 50, 50));
    test::write_file(server.folder() / "many", scene_of(kind, kind.count, 1920, 1080));
    std::vector<std::string> cells{std::string(kind.name)};
    add_times({"render", {"few"}}, server, cells);
    cells.push_back(std::to_string(kind.count));
    add_times({"render", {"many"}}, server, cells);
    print_row(cells);
  }
}

// The polygons of a flat workload as .pgon text, and as an OBJ model.
void write_other_scenes(const Workload& workload, const std::filesystem::path& stem) {
  std::string pgon =
      fmt::format("# pgon: width={} height={} sample=center\n", workload.width, workload.height);
  std::string obj;
  for (const Workload::Vertex& vertex : workload.vertices) {
    obj += fmt::format("v {} {} 0\n", vertex.x, vertex.y);
  }
  workload.for_each_polygon([&](std::span<const std::uint32_t> polygon) {
    const Color color = to_color(workload.vertices[polygon[0]].color);
    pgon += fmt::format("{} {:.3f} {:.3f} {:.3f}\n", polygon.size(), color.r, color.g, color.b);
    obj += 'f';
    for (const std::uint32_t index : polygon) {
      pgon += fmt::format("{} {}\n", workload.vertices[index].x, workload.vertices[index].y);
      obj += fmt::format(" {}", index + 1);
    }
    obj += '\n';
  });
  test::write_file(stem.string() + ".pgon", pgon);
  test::write_file(stem.string() + ".obj", obj);
}

// Netpbm writes the pictures, so that they are not in pgon's own style.
void write_answers(const std::string& stem, const std::filesystem::path& folder) {
  run_or_throw(
      fmt::format(
          "s={} && pgon render $s.json -o $s.ppm && pnmtopng -force $s.ppm >$s.png"
          " && ppmtobmp -bpp 24 $s.ppm >$s.bmp && ppmtotga -rgb $s.ppm >$s.tga"
          " && pnmtoplainpnm $s.ppm >$s.text-ppm && tr -s ' ' '\\n' <$s.text-ppm | awk '"
          "NR == 2 {{ w = $1 }} NR > 4 {{ c = c \" \" $1 / 255 }}"
          " NR > 4 && NR % 3 == 1 {{ print i % w, int(i / w) c; ++i; c = \"\" }}' >$s.plots",
          stem),
      folder);
}

void run_formats() {
  constexpr std::array<std::string_view, 2> kScenes{"class", "tiny"};
  const test::TestServer server;
  for (const std::string_view scene : kScenes) {
    const Workload workload = make_workload(scene);
    test::write_file(server.folder() / fmt::format("{}.json", scene), to_json(workload));
    write_other_scenes(workload, server.folder() / scene);
    write_answers(std::string(scene), server.folder());
  }
  print_header({"call", "class: curl", "command", "tiny: MB", "curl", "command"});
  for (const std::string format :
       {"json", "pgon", "obj", "png", "ppm", "text-ppm", "bmp", "tga", "plots"}) {
    if (!wanted(format)) continue;
    const bool is_scene = format == "json" || format == "pgon" || format == "obj";
    std::vector<std::string> cells{(is_scene ? "render " : "diff ") + format};
    for (const std::string_view scene : kScenes) {
      const std::string file = fmt::format("{}.{}", scene, format);
      if (scene == kScenes.back()) {
        cells.push_back(figure(double(std::filesystem::file_size(server.folder() / file)) / 1e6));
      }
      RawOptions options{{"input", format}};
      if (format == "obj" && scene == "tiny")
        options.insert(options.end(), {{"width", "1024"}, {"height", "1024"}});
      add_times(is_scene ? Call{"render", {file}, options}
                         : Call{"diff", {fmt::format("{}.json", scene), file}},
                server, cells);
    }
    print_row(cells);
  }
}

const Section kKindsSection("kinds", "each type of shape to a PNG, through curl and as a command",
                            run_kinds);
const Section kFormats("formats", "each input format, through curl and as a command", run_formats);

}  // namespace
}  // namespace pgon::bench
