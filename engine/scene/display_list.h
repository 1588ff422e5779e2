#pragma once

#include <cstdint>
#include <span>

#include "engine/core/buffer.h"
#include "engine/scene/color.h"
#include "engine/scene/grid.h"
#include "engine/scene/settings.h"

namespace pgon {

// One step along an outline: a vertex, and whether its contour ends there. A closed contour ends
// by repeating its first vertex, so each corner that is not an end starts an edge to the next.
class Corner {
 public:
  Corner() = default;
  constexpr Corner(std::uint32_t vertex, bool ends) : bits_(vertex << 1 | (ends ? 1 : 0)) {}

  std::uint32_t vertex() const { return bits_ >> 1; }
  bool ends_contour() const { return (bits_ & 1) != 0; }

 private:
  std::uint32_t bits_;
};

enum class ItemKind : std::uint8_t { polygon };

// One thing to draw. A shape may give many.
struct Item {
  Box bounds;  // holds every pixel that it covers; inside the canvas unless empty
  std::uint32_t first_corner;
  std::uint32_t corner_count;
  std::uint32_t shape;  // position among the scene's top-level shapes
  Color color;          // with the opacity in its alpha; the first vertex's if `shaded`
  Pixel pixel;          // `color` as stored
  ItemKind kind;
  FillRule fill_rule;
  bool shaded : 1;       // colour varies: see DisplayList::colors
  bool sloped : 1;       // depth varies
  bool perspective : 1;  // `shaded`, and w varies
  bool translucent : 1;
};

// A scene in screen space, ready to scan and never changed afterwards. Items are in scene order,
// those that cover nothing included.
struct DisplayList {
  // The canvas in samples: the scene's size times `antialias`.
  int width = 0;
  int height = 0;
  int antialias = 1;
  Sampling sampling;
  Color background = kBlack;
  Visibility visibility = Visibility::painter;  // never `automatic`
  std::uint32_t shape_count = 0;
  bool leaves_canvas = false;  // some item has a vertex outside the canvas

  // Whether any item has the flag of the same name.
  bool shaded = false;
  bool sloped = false;
  bool perspective = false;
  bool translucent = false;

  Buffer<Item> items;
  Buffer<Corner> corners;

  // Vertices, which items may share. Each attribute plane is empty or has a value for all.
  Buffer<FixedPoint> vertices;
  Buffer<double> z;
  Buffer<double> inverse_w;
  Buffer<Color> colors;  // with the opacity in their alpha
  double z_min = 0;
  double z_max = 0;

  std::span<const Corner> corners_of(const Item& item) const {
    return {corners.data() + item.first_corner, item.corner_count};
  }
  double depth_of(std::uint32_t vertex) const { return z.empty() ? 0 : z[vertex]; }

  // Calls `visit(from, to)` with the vertex indices of each of the item's edges, in order.
  template <class Visit>
  void for_each_edge(const Item& item, Visit&& visit) const {
    const std::span<const Corner> outline = corners_of(item);
    for (std::size_t i = 0; i < outline.size(); ++i) {
      if (!outline[i].ends_contour()) visit(outline[i].vertex(), outline[i + 1].vertex());
    }
  }
};

}  // namespace pgon
