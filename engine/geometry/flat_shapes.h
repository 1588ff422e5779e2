#pragma once

#include "engine/geometry/instance.h"
#include "engine/geometry/pipeline.h"

// The shapes of 2D drawing that are more than a list of points.

namespace pgon {

// A circle too.
void draw_ellipse(const Instance& instance, Pipeline& pipeline);
void draw_spline(const Instance& instance, Pipeline& pipeline);
// A flood fill or a boundary fill.
void draw_seed_fill(const Instance& instance, Pipeline& pipeline);
// A mesh that is given by its edges.
void draw_edge_table(const Instance& instance, Pipeline& pipeline);

}  // namespace pgon
