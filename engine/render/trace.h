#pragma once

#include <cstdint>
#include <vector>

#include "engine/core/job.h"
#include "engine/scan/polygon_kind.h"
#include "engine/scene/display_list.h"
#include "engine/scene/rational.h"

namespace pgon {

// What the active edge table does with one polygon, on the rows of the canvas. Edge i runs from
// vertex i to the next of its contour.
struct Trace {
  struct Edge {
    std::uint32_t number;
    FixedPoint from, to;
    int y_first;
    Rational y_max;
    Rational x;  // at y_first
    Rational inverse_slope;
  };

  struct Crossing {
    std::uint32_t edge;
    Rational x;
  };

  struct Row {
    int y;
    std::vector<Crossing> active;
    std::vector<Span> spans;
  };

  PolygonKind kind;
  std::vector<std::vector<FixedPoint>> contours;
  std::vector<Edge> edge_table;  // by y_first, then x, then slope
  std::vector<Row> rows;
};

// It gives up as soon as there is more to tell than a reply could hold.
Trace trace_polygon(const DisplayList& list, const Item& item, Job& job);

}  // namespace pgon
