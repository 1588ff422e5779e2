#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "tests/oracle/scenes.h"

// Lines and ellipses by their definitions, one pixel at a time and in whole numbers. Like the
// oracle, this shares nothing with the engine.
namespace oracle {

// In 1/kOne of a pixel.
struct Point {
  std::int64_t x, y;
};

using PixelSet = std::set<std::pair<int, int>>;  // y, then x

// Under antialiasing these give samples: `scene` has its size in samples, and `pen` of them make a
// pixel.
PixelSet segment_pixels(const Scene& scene, Point from, Point to, int pen);
// The centre and the radii are multiples of 1/256.
PixelSet ellipse_pixels(const Scene& scene, Point center, Point radii);
PixelSet ellipse_curve_pixels(const Scene& scene, Point center, Point radii, int pen);

std::vector<std::array<int, 3>> runs_of(const PixelSet& pixels);

// A point near the canvas or, now and then, far from it, often on a coarse lattice.
Point random_point(SceneMaker& maker, const Scene& scene);
std::vector<Point> random_points(SceneMaker& maker, const Scene& scene, int count);
void add_polygons(SceneMaker& maker, Scene& scene, int count, const SceneMaker::Paint& paint);

std::string text_of(std::int64_t number);
std::string text_of(Point point);
std::string text_of(const std::vector<Point>& points);
// The scene's settings and polygons, then `shapes`, which is JSON between commas. `settings` is
// like `"antialias":2,`.
std::string json_with(const Scene& scene, const std::string& shapes,
                      const std::string& settings = "");

}  // namespace oracle
