#pragma once

#include <cstdint>

#include "engine/geometry/camera.h"
#include "engine/geometry/list_builder.h"
#include "engine/scene/scene.h"

namespace pgon {

// The commonest shapes are in screen space already, so unless the scene has a camera, lights,
// culling or outlines, no stage of the pipeline would change them.
inline bool is_plain(const Scene& scene, const Shape& shape) {
  return shape.details == kNone && (shape.type == ShapeType::polygon ||
                                    (shape.type == ShapeType::polyline && scene.z.empty()));
}

// Adds these top-level shapes for as long as they are plain, on several threads. Each gives one
// item. Returns the first shape that it has left.
std::uint32_t add_plain_polygons(const Scene& scene, Range shapes, FillRule fill_rule,
                                 const View& view, ListBuilder& builder, const Job& job);

}  // namespace pgon
