#pragma once

#include <cstdint>

#include "engine/scene/scene.h"

namespace pgon::test {

enum class SceneKind {
  integer,      // flat polygons of any kind, some with level and upright edges, some off the canvas
  fractional,   // the same between the samples
  tiling,       // triangles and quadrilaterals that share their edges
  colors,       // vertex colours
  depth,        // sloping triangles that pierce each other, some with vertex colours
  perspective,  // the same with w
  blending,     // translucent polygons, with or without depth
};
inline constexpr int kSceneKinds = 7;

// On a square canvas of this side.
Scene random_scene(SceneKind kind, std::uint32_t seed, int side = 50);

}  // namespace pgon::test
