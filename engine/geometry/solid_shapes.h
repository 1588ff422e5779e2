#pragma once

#include "engine/geometry/pipeline.h"

// The shapes that are made of many faces.

namespace pgon {

// A mesh of faces, after its levels of Loop subdivision.
void draw_mesh(const Instance& instance, Pipeline& pipeline);

// A closed sweep has its front faces outside, whichever way its points run.
void draw_extrusion(const Instance& instance, Pipeline& pipeline);
void draw_revolution(const Instance& instance, Pipeline& pipeline);

// A bicubic Bézier surface. Its front is where a row, crossed with a column, points.
void draw_patch(const Instance& instance, Pipeline& pipeline);

}  // namespace pgon
