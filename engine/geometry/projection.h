#pragma once

#include <cstdint>
#include <span>

#include "engine/geometry/camera.h"
#include "engine/geometry/list_builder.h"

namespace pgon {

// A vertex after the division by w.
struct ScreenVertex {
  double x, y, z, inverse_w;
};

// Whether a point can be clipped or, without a camera, divided; and the Error for one that cannot.
bool is_computable(const Vec4& at, const View& view);
[[noreturn]] void reject_point(const Vec4& at, const View& view);

// Under a camera the point must have been clipped.
ScreenVertex project(const Vec4& at, const View& view);

// Projects a point into a place of `vertices`. False if it does not fit.
bool project_into(const Vec4& at, const View& view, const ListBuilder& builder,
                  const VertexBlock& vertices, std::size_t place);

// What project_points leaves in `outcodes` for a point that it has not projected.
inline constexpr std::uint8_t kUnprojected = 1 << 7;

// Takes a range of world points through the view and `project`, several at a time, into the same
// places of `vertices`, with the outcode 0. It passes over points that are not plainly within the
// view volume, or without a camera within the coordinate limit, and a few others.
void project_points(const Points& world, Range range, const View& view, const VertexBlock& vertices,
                    std::uint8_t* outcodes);

}  // namespace pgon
