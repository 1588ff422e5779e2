#pragma once

#include <span>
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

}  // namespace pgon::test
