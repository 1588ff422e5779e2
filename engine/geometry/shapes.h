#pragma once

#include "engine/geometry/instance.h"
#include "engine/geometry/pipeline.h"

// The shapes that are more than a list of points.

namespace pgon {

// A circle too.
void draw_ellipse(const Instance& instance, Pipeline& pipeline);
void draw_spline(const Instance& instance, Pipeline& pipeline);
// A flood fill or a boundary fill.
void draw_seed_fill(const Instance& instance, Pipeline& pipeline);
// A mesh that is given by its edges.
void draw_edge_table(const Instance& instance, Pipeline& pipeline);

// A mesh of faces, after its levels of Loop subdivision.
void draw_mesh(const Instance& instance, Pipeline& pipeline);

// A closed sweep has its front faces outside, whichever way its points run.
void draw_extrusion(const Instance& instance, Pipeline& pipeline);
void draw_revolution(const Instance& instance, Pipeline& pipeline);

// A bicubic Bézier surface. Its front is where a row, crossed with a column, points.
void draw_patch(const Instance& instance, Pipeline& pipeline);

}  // namespace pgon
