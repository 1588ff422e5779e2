#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "engine/scene/image.h"
#include "engine/scene/scene.h"

// Rasterizers as students write them. They share no code with the engine or the judge.

namespace pgon::test {

// Draws a scene's single-contour polygons under its size, background, sample and fill rule, with
// the default ties. Rows are by scene y.
struct Student {
  std::string_view name;
  Image (*draw)(const Scene& scene);
};

// Each is right, and each rounds in its own way.
std::span<const Student> correct_students();

// A program's bugs by the catalogue's names, each with a number that picks among its ways of
// making it. Any number will do.
using Bugs = std::map<std::string, unsigned, std::less<>>;

enum class Style {
  stepping,      // an active edge table in floats
  intersecting,  // each row's crossings afresh, as (1 - t) x0 + t x1 in doubles
};

Image draw_with_bugs(const Scene& scene, Style style, const Bugs& bugs);

// Names for draw_with_bugs that the catalogue does not have.
std::span<const std::string_view> uncatalogued_bugs();

// The scan-line program of many lecture notes, with its integer arrays and its float slopes.
Image draw_like_turbo_c(const Scene& scene);

}  // namespace pgon::test
