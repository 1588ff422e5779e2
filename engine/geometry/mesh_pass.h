#pragma once

#include <functional>

#include "engine/geometry/layout.h"
#include "engine/geometry/list_builder.h"
#include "engine/geometry/shading.h"

namespace pgon {

// The pipeline for a large mesh: the same stages with the same results, but each point is projected
// once, faces share vertices, and chunks of either run on several threads.
struct MeshPass {
  const Figure& world;  // with `corners`
  const View& view;
  const FigureShader& shader;
  Cull cull;
  Unseen unseen;
  ItemStyle style;
  // Sends one face through the plain pipeline, which adds at most one item.
  std::function<void(Range face)> draw_face;

  void run(ListBuilder& builder, const Job& job) const;
};

}  // namespace pgon
