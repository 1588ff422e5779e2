// Lines, circles, ellipses, seed fills and antialiasing.

#include <cairo.h>
#include <fmt/format.h>
#include <gd.h>

#include <algorithm>
#include <numbers>
#include <random>

#include "api/formats/scene_formats.h"
#include "api/formats/text.h"
#include "tests/bench/bench.h"
#include "tests/bench/engine.h"
#include "tests/bench/peers/peer.h"

namespace pgon::bench {
namespace {

enum class Form { line, area, curve };

// A line from (x, y) to (x + a, y + b), or an ellipse about (x, y) with the radii a and b.
struct Stroke {
  int x, y, a, b;
  Pixel color;
};

struct Sketch {
  Form form;
  std::vector<Stroke> strokes;
  int width = 1920;
  int height = 1080;
};

Sketch scatter_strokes(Form form, int count, int across, bool round) {
  std::mt19937 random(count + across + seed());
  const auto between = [&](int low, int high) { return low + int(random() % (high - low + 1)); };
  Sketch sketch{form};
  for (int i = 0; i < count; ++i) {
    const auto size = [&] {
      return form == Form::line ? between(-across, across) : between(across / 4, 3 * across / 4);
    };
    const int a = size();
    sketch.strokes.push_back({between(0, sketch.width), between(0, sketch.height), a,
                              round ? a : size(), Pixel(random()) | 0xff404040U});
  }
  return sketch;
}

// Walls two pixels apart, so the way between them is one pixel wide.
Sketch spiral(int side) {
  Sketch sketch{Form::line, {}, side, side};
  Stroke wall{0, 0, side - 1, 0, to_pixel(kWhite)};
  for (int turn = 0, length = side - 1; length > 0; ++turn) {
    sketch.strokes.push_back(wall);
    if (turn > 0 && turn % 2 == 0) length -= 2;
    const auto way = [&](int step) { return length * std::clamp(step, -1, 1); };
    wall = {wall.x + wall.a, wall.y + wall.b, way(-wall.b), way(wall.a), wall.color};
  }
  return sketch;
}

Scene to_scene(const Sketch& sketch, std::string shapes = "") {
  std::string strokes;
  for (const auto& [x, y, a, b, color] : sketch.strokes) {
    strokes +=
        sketch.form == Form::line
            ? fmt::format(R"({{"type":"polyline","points":[[{},{}],[{},{}]],)", x, y, x + a, y + b)
            : fmt::format(R"({{"type":"ellipse","center":[{},{}],"radii":[{},{}],"fill":{},)", x, y,
                          a, b, sketch.form == Form::area);
    strokes += fmt::format(R"("color":"{}"}},)", hex_color(color));
  }
  shapes.insert(0, strokes);
  if (shapes.ends_with(',')) shapes.pop_back();
  Job job;
  return kJsonFormat.read(fmt::format(R"({{"width":{},"height":{},"shapes":[{}]}})", sketch.width,
                                      sketch.height, shapes),
                          job);
}

void draw_with_cairo(cairo_t* context, const Sketch& sketch) {
  cairo_set_line_width(context, 1);
  for (const auto& [x, y, a, b, pixel] : sketch.strokes) {
    const Color color = to_color(pixel);
    cairo_set_source_rgb(context, color.r, color.g, color.b);
    if (sketch.form == Form::line) {
      cairo_move_to(context, x + 0.5, y + 0.5);
      cairo_rel_line_to(context, a, b);
    } else {
      cairo_translate(context, x + 0.5, y + 0.5);
      cairo_scale(context, a, b);
      cairo_arc(context, 0, 0, 1, 0, 2 * std::numbers::pi);
      cairo_identity_matrix(context);
    }
    sketch.form == Form::area ? cairo_fill(context) : cairo_stroke(context);
  }
}

void draw_with_libgd(gdImagePtr image, const Sketch& sketch) {
  for (const auto& [x, y, a, b, pixel] : sketch.strokes) {
    const int color = gdTrueColor(channel_of(pixel, 0), channel_of(pixel, 1), channel_of(pixel, 2));
    if (sketch.form == Form::line) gdImageLine(image, x, y, x + a, y + b, color);
    if (sketch.form == Form::area) gdImageFilledEllipse(image, x, y, 2 * a, 2 * b, color);
    if (sketch.form == Form::curve) gdImageEllipse(image, x, y, 2 * a, 2 * b, color);
  }
}

// A peer with no polygons to draw only clears its canvas.
std::unique_ptr<Peer> blank(std::unique_ptr<Peer> peer) {
  static const Workload kNothing;
  peer->load(kNothing);
  return peer;
}

void race_strokes(std::string_view name, const Sketch& sketch) {
  const Scene scene = to_scene(sketch);
  Image canvas;
  const std::unique_ptr<Peer> cairo = blank(make_cairo(sketch.width, sketch.height));
  const std::unique_ptr<Peer> libgd = blank(make_libgd(sketch.width, sketch.height));
  const std::vector<double> times = race({
      [&] { fill(scene, canvas); },
      [&] {
        cairo->draw();
        draw_with_cairo(static_cast<cairo_t*>(cairo->handle()), sketch);
      },
      [&] {
        libgd->draw();
        draw_with_libgd(static_cast<gdImagePtr>(libgd->handle()), sketch);
      },
  });
  check_drawn(name, *cairo, canvas);
  check_drawn(name, *libgd, canvas);
  print_row({std::string(name), figure(times[0]), figure(times[1]), figure(times[2]),
             at_least(std::min(times[1], times[2]) / times[0], 2)});
}

// libgd is timed on its fill alone, in two colours by turns; pgon also draws the walls.
void race_flood(std::string_view name, const Sketch& walls) {
  const Scene scene = to_scene(walls, R"({"type":"flood-fill","seed":[0,1],"color":"#0000ff"})");
  Image canvas;
  const std::unique_ptr<Peer> libgd = blank(make_libgd(walls.width, walls.height));
  auto* const image = static_cast<gdImagePtr>(libgd->handle());
  draw_with_libgd(image, walls);
  int color = gdTrueColor(0, 0, 255);
  const std::vector<double> times =
      race({[&] { fill(scene, canvas); }, [&] { gdImageFill(image, 0, 1, color ^= 1); }});
  check_drawn(name, *libgd, canvas);
  if (canvas.at(walls.width / 2 - 1, walls.height / 2 - 1) != make_pixel(0, 0, 255)) {
    throw std::runtime_error("the flood fill stopped short of the middle");
  }
  print_row({std::string(name), figure(times[0]), "–", figure(times[1]),
             at_least(times[1] / times[0], 2)});
}

void race_antialiased(std::string_view name, const Workload& workload) {
  const Scene scene = to_scene(workload, R"("antialias":4,)");
  Image canvas;
  const std::unique_ptr<Peer> cairo = make_cairo(workload.width, workload.height);
  cairo_set_antialias(static_cast<cairo_t*>(cairo->handle()), CAIRO_ANTIALIAS_DEFAULT);
  cairo->load(workload);
  const std::vector<double> times = race({[&] { fill(scene, canvas); }, [&] { cairo->draw(); }});
  check_drawn(name, *cairo, canvas);
  print_row({std::string(name), figure(times[0]), figure(times[1]), "–",
             at_least(times[1] / times[0], 1)});
}

void run_shapes() {
  print_header({"workload", "pgon", "Cairo", "libgd", "against the faster"});
  struct Row {
    std::string_view name;
    Form form;
    int count, across;
    bool round;
  };
  for (const Row row : {Row{"short-lines", Form::line, 100'000, 32, false},
                        Row{"long-lines", Form::line, 5'000, 1000, false},
                        Row{"circles", Form::area, 20'000, 32, true},
                        Row{"ellipses", Form::area, 1'000, 256, false},
                        Row{"circle-outlines", Form::curve, 20'000, 32, true},
                        Row{"ellipse-outlines", Form::curve, 2'000, 256, false}}) {
    if (!wanted(row.name)) continue;
    race_strokes(row.name, scatter_strokes(row.form, row.count, row.across, row.round));
  }
  if (wanted("flood-spiral")) race_flood("flood-spiral", spiral(8192));
  if (wanted("flood-open")) race_flood("flood-open", {Form::line, {}, 8192, 8192});
  for (const std::string_view workload : {"tangle", "map"}) {
    const std::string name = fmt::format("antialiased-{}", workload);
    if (wanted(name)) race_antialiased(name, make_workload(workload));
  }
}

const Section kShapes("shapes", "lines, curves, seed fills and antialias=4, one thread",
                      run_shapes);

}  // namespace
}  // namespace pgon::bench
