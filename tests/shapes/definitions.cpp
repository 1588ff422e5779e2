#include "tests/shapes/definitions.h"

#include <fmt/format.h>

#include <algorithm>

namespace oracle {
namespace {

__extension__ using Wide = __int128;

// Where the middle of the pen is when the pen's own sample is on `point`.
Point pen_middle(const Scene& scene, Point point, int pen) {
  const std::int64_t shift = scene.center ? 0 : (pen - 1) * kOne / 2;
  return {point.x + shift, point.y + shift};
}

template <class Test>
PixelSet pixels_where(const Scene& scene, const Test& test) {
  const std::int64_t offset = scene.center ? kOne / 2 : 0;
  PixelSet pixels;
  for (int y = 0; y < scene.height; ++y) {
    for (int x = 0; x < scene.width; ++x) {
      if (test(Point{x * kOne + offset, y * kOne + offset}))
        pixels.emplace_hint(pixels.end(), y, x);
    }
  }
  return pixels;
}

// Negative inside the ellipse about the origin, zero on it.
Wide excess(Point at, Point radii) {
  const auto square = [](std::int64_t a, std::int64_t b) {
    const Wide product = Wide{a / (kOne / 256)} * (b / (kOne / 256));
    return product * product;
  };
  return square(at.x, radii.y) + square(at.y, radii.x) - square(radii.x, radii.y);
}

// Whether the curve has a point in the row `at.y` from at.x - reach up to, but not at, at.x +
// reach.
bool crosses_arm(Point at, Point radii, std::int64_t reach) {
  if (std::abs(at.y) > radii.y) return false;
  // Whether the crossing on this side of the axis is at or past x.
  const auto reaches = [&](int side, std::int64_t x) {
    const Wide outside = excess({x, at.y}, radii);
    return side > 0 ? x <= 0 || outside <= 0 : x <= 0 && outside >= 0;
  };
  return std::ranges::any_of(std::array{-1, 1}, [&](int side) {
    return reaches(side, at.x - reach) && !reaches(side, at.x + reach);
  });
}

Point swapped(Point point) {
  return {point.y, point.x};
}

}  // namespace

PixelSet segment_pixels(const Scene& scene, Point from, Point to, int pen) {
  const bool steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
  const auto turned = [&](Point point) { return steep ? swapped(point) : point; };
  Point a = turned(pen_middle(scene, from, pen));
  Point b = turned(pen_middle(scene, to, pen));
  if (a.x > b.x) std::swap(a, b);
  const std::int64_t overhang = (pen - 1) * kOne / 2;
  const Wide run = std::max<std::int64_t>(b.x - a.x, 1);
  return pixels_where(scene, [&](Point sample) {
    const Point at = turned(sample);
    // The sample's distance past the line, times 2 * run.
    const Wide past = 2 * ((at.y - a.y) * run - Wide{at.x - a.x} * (b.y - a.y));
    return a.x - overhang <= at.x && at.x <= b.x + overhang && -pen * kOne * run < past &&
           past <= pen * kOne * run;
  });
}

PixelSet ellipse_pixels(const Scene& scene, Point center, Point radii) {
  return pixels_where(scene, [&](Point sample) {
    const Point at{sample.x - center.x, sample.y - center.y};
    if (radii.x == 0 || radii.y == 0) return false;
    if (excess(at, radii) != 0) return excess(at, radii) < 0;
    return at.x != 0 ? (at.x > 0) == scene.owns_xmax : (at.y > 0) == scene.owns_ymax;
  });
}

PixelSet ellipse_curve_pixels(const Scene& scene, Point center, Point radii, int pen) {
  const Point middle = pen_middle(scene, center, pen);
  return pixels_where(scene, [&](Point sample) {
    const Point at{sample.x - middle.x, sample.y - middle.y};
    return crosses_arm(at, radii, pen * kOne / 2) ||
           crosses_arm(swapped(at), swapped(radii), pen * kOne / 2);
  });
}

std::vector<std::array<int, 3>> runs_of(const PixelSet& pixels) {
  std::vector<std::array<int, 3>> runs;
  for (const auto& [y, x] : pixels) {
    if (runs.empty() || runs.back()[0] != y || runs.back()[2] != x) runs.push_back({y, x, x});
    ++runs.back()[2];
  }
  return runs;
}

Point random_point(SceneMaker& maker, const Scene& scene) {
  constexpr std::array kSteps{kOne, kOne, kOne / 2, kOne / 4, kOne / 10, kOne / 4'000'000};
  const std::int64_t step = kSteps[maker.between(0, kSteps.size() - 1)];
  const std::int64_t reach = maker.one_in(12) ? 60'000 : 4;
  const auto coordinate = [&](int size) {
    return maker.between(-reach * kOne / step, (size + reach) * kOne / step) * step;
  };
  return {coordinate(scene.width), coordinate(scene.height)};
}

std::vector<Point> random_points(SceneMaker& maker, const Scene& scene, int count) {
  std::vector<Point> points(count);
  for (Point& point : points) point = random_point(maker, scene);
  return points;
}

void add_polygons(SceneMaker& maker, Scene& scene, int count, const SceneMaker::Paint& paint) {
  for (int i = 0; i < count; ++i) {
    maker.decorate(scene.polygons.emplace_back(maker.polygon(scene)), paint);
  }
}

std::string text_of(std::int64_t number) {
  return fmt::format("{}{}.{:08}", number < 0 ? "-" : "", std::abs(number) / kOne,
                     std::abs(number) % kOne);
}

std::string text_of(Point point) {
  return fmt::format("[{},{}]", text_of(point.x), text_of(point.y));
}

std::string text_of(const std::vector<Point>& points) {
  std::string text;
  for (const Point point : points) text += (text.empty() ? "" : ",") + text_of(point);
  return "[" + text + "]";
}

std::string json_with(const Scene& scene, const std::string& shapes, const std::string& settings) {
  std::string json = to_json(scene);
  json.insert(json.rfind(']'), (scene.polygons.empty() || shapes.empty() ? "" : ",") + shapes);
  return json.insert(1, settings);
}

}  // namespace oracle
