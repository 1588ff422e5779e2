#pragma once

#include <climits>
#include <functional>
#include <span>
#include <vector>

#include "engine/judge/textbook/region.h"
#include "engine/render/row_scan.h"

// The first step of the textbook rasterizer: the polygons that a program sets out to fill.

namespace pgon::textbook {

struct Vertex {
  FixedPoint at;
  std::uint32_t source;        // the list's vertex that gives its depth and w
  std::uint32_t color_source;  // and its colour
};

// How a polygon is painted.
struct Paint {
  const Item* item;
  Color color;  // unless `shaded`
  double z;     // unless `sloped`
  bool shaded;
  bool sloped;
  const ScannedRun* scanned = nullptr;  // for a run of an item that is no polygon
};

struct Polygon {
  Paint paint;
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> contour_ends;
  Interval rows{INT_MIN, INT_MAX};  // no others are filled

  template <class Visit>
  void for_each_contour(const Visit& visit) const {
    std::uint32_t begin = 0;
    for (const std::uint32_t end : contour_ends) {
      visit(std::span(vertices).subspan(begin, end - begin));
      begin = end;
    }
  }
};

// False if the program never gets to the item's shape.
bool is_reached(const Item& item, const DisplayList& list, const ShapeSwitches& switches);

// In drawing order. Those that come nowhere near the region may be left out.
void for_each_polygon(const Model& model, const Switches& switches, Region& region, Job& job,
                      const std::function<void(const Polygon&)>& visit);

}  // namespace pgon::textbook
