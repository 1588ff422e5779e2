// Polygons made of the bytes, filled by the engine and checked sample by sample against the
// definition of coverage.

#include <fmt/core.h>

#include <stdexcept>
#include <vector>

#include "engine/render/build.h"
#include "engine/render/render.h"
#include "engine/render/spans.h"
#include "tests/fuzz/targets.h"

namespace pgon::fuzz {
namespace {

class Dice {
 public:
  explicit Dice(std::string_view bytes) : bytes_(bytes) {}

  bool spent() const { return bytes_.empty(); }

  int below(int count) {
    if (spent()) return 0;
    const auto byte = static_cast<unsigned char>(bytes_.front());
    bytes_.remove_prefix(1);
    return byte % count;
  }

  // Mostly on or next to a sample, where ties are; sometimes at the limit of coordinates.
  Fixed coordinate() {
    const Fixed near = (below(256) - 16) * (kGrid / 2);
    switch (below(8)) {
      case 0: return near + below(3) - 1;
      case 1: return near + below(256) * 7813;
      case 2: return near * 8000 + below(256);
      case 3: return (below(3) - 1) * (kMaxCoordinate * kGrid - below(256));
      case 4: return near / 8;
      default: return near;
    }
  }

 private:
  std::string_view bytes_;
};

using Polygon = std::vector<FixedPoint>;

bool covers(const Polygon& polygon, const Settings& settings, int column, int row) {
  const Fixed offset = settings.sample == Sample::center ? kGrid / 2 : 0;
  const Fixed x = column * kGrid + offset;
  const Fixed y = row * kGrid + offset;
  const bool x_max = settings.ties == Ties::xmax_ymin || settings.ties == Ties::xmax_ymax;
  const bool y_max = settings.ties == Ties::xmin_ymax || settings.ties == Ties::xmax_ymax;
  int count = 0;
  FixedPoint from = polygon.back();
  for (const FixedPoint to : polygon) {
    const auto [top, bottom] = from.y < to.y ? std::pair(from, to) : std::pair(to, from);
    if (y_max ? top.y < y && y <= bottom.y : top.y <= y && y < bottom.y) {
      const Int128 past =
          Int128(x - top.x) * (bottom.y - top.y) - Int128(y - top.y) * (bottom.x - top.x);
      if (x_max ? past > 0 : past >= 0) count += from.y < to.y ? 1 : -1;
    }
    from = to;
  }
  return settings.fill_rule == FillRule::even_odd ? count % 2 != 0 : count != 0;
}

// Shape i has the red level i + 1. Green varies where a shape is shaded.
Polygon add_shape(Dice& dice, Scene& scene) {
  const float red = float(scene.shapes.size() + 1) / 255;
  const bool shaded = dice.below(2) == 1;
  Polygon polygon(3 + std::max(dice.below(24) - 8, 0));
  scene.shapes.push_back({.points = {std::uint32_t(scene.xy.size()), std::uint32_t(polygon.size())},
                          .first_color = shaded ? std::uint32_t(scene.colors.size()) : kNone,
                          .color = Color{red, 0, 0, 1}});
  for (FixedPoint& point : polygon) {
    point = {dice.coordinate(), dice.coordinate()};
    scene.xy.push_back({double(point.x) / kGrid, double(point.y) / kGrid});
    if (shaded) scene.colors.push_back({red, float(scene.colors.size() % 2), 0, 1});
  }
  return polygon;
}

// Also marks the shape's pixels in `labels`.
std::vector<Span> expected_spans(const Polygon& polygon, const Settings& settings, Pixel label,
                                 Image& labels) {
  std::vector<Span> spans;
  for (int y = 0; y < settings.height; ++y) {
    for (int x = 0; x < settings.width; ++x) {
      if (!covers(polygon, settings, x, y)) continue;
      labels.at(x, y) = label;
      if (spans.empty() || spans.back().y != y || spans.back().end != x) spans.push_back({y, x, x});
      ++spans.back().end;
    }
  }
  return spans;
}

}  // namespace

void scan_converter(std::string_view bytes) {
  Dice dice(bytes);
  Scene scene;
  Settings& settings = scene.settings;
  settings.width = 1 + dice.below(140);
  settings.height = 1 + dice.below(std::min(140, 1024 / settings.width));
  settings.sample = Sample(dice.below(2));
  settings.ties = Ties(dice.below(4));
  settings.fill_rule = FillRule(dice.below(2));
  std::vector<Polygon> polygons;
  while (!dice.spent() && polygons.size() < 4) polygons.push_back(add_shape(dice, scene));

  Job job;
  const DisplayList list = build_display_list(scene, settings, job);
  const SceneSpans found = find_spans(list, false, job);
  Image labels(settings.width, settings.height, 0);
  for (std::uint32_t shape = 0; shape < polygons.size(); ++shape) {
    if (!std::ranges::equal(found.of(shape),
                            expected_spans(polygons[shape], settings, shape + 1, labels))) {
      throw std::logic_error(fmt::format("shape {} has the wrong spans", shape));
    }
  }
  const auto red = [](Pixel pixel) { return Pixel(channel_of(pixel, 0)); };
  if (!std::ranges::equal(render_image(list, job).pixels, labels.pixels, {}, red)) {
    throw std::logic_error("the picture has a wrong pixel");
  }
}

}  // namespace pgon::fuzz
