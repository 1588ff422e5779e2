#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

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

enum class ItemKind : std::uint8_t {
  polygon,
  line,          // along the edges of its contours, which may be open
  ellipse,       // upright; its two corners are the low and the high one of its box
  ellipse_line,  // the curve of such an ellipse, drawn as a line
  seed_fill,     // its one corner is the seed
};

constexpr bool is_line(ItemKind kind) {
  return kind == ItemKind::line || kind == ItemKind::ellipse_line;
}
constexpr bool is_round(ItemKind kind) {
  return kind == ItemKind::ellipse || kind == ItemKind::ellipse_line;
}

// An ellipse's centre and radii are multiples of this.
inline constexpr Fixed kEllipseGrid = kGrid / 256;

// Rows of bits in DisplayList::bits. Column x is bit x % 64 of a row's word x / 64.
struct BitRows {
  std::size_t first = 0;
  std::size_t words_per_row = 0;
  int rows = 0;
};

// It tiles the canvas. Each row runs on for 64 bits past its period.
struct Pattern {
  BitRows bits;  // one row for each row of cells
  int period;    // in columns
};

struct SeedFill {
  int connectivity = 4;
  std::optional<Pixel> boundary;  // without one, it takes the pixels of the seed's colour
  // What it reaches: the rows of its item's bounds, from the word that has their first column.
  BitRows region;
};

inline constexpr std::uint32_t kNoTrim = ~0U;

// A half-plane that cuts an item's spans, along the line a x + b y + c = 0 with a >= 0. The pieces
// on its two sides compute the same column for it, so they share out their parent's pixels exactly.
struct Trim {
  double a, b, c;      // x and y are a pixel's column and row
  bool keeps_right;    // the side where the sum is not negative
  std::uint32_t next;  // the trim of the piece that this one was cut from, or kNoTrim

  Interval cut(Interval columns, int y) const {
    const double crossing = std::ceil(-(b * y + c) / a);
    const int column = int(std::fmin(std::fmax(crossing, columns.begin), columns.end));
    return keeps_right ? Interval{column, columns.end} : Interval{columns.begin, column};
  }
};

// What few items have.
struct ItemDetail {
  std::optional<Pattern> pattern;
  SeedFill seed_fill;
  std::uint32_t trim = kNoTrim;  // into DisplayList::trims
};

inline constexpr std::uint32_t kNoDetail = ~0U;

// One thing to draw. A shape may give many.
struct Item {
  Box bounds;  // holds every pixel that it covers; inside the canvas unless empty
  std::uint32_t first_corner;
  std::uint32_t corner_count;
  std::uint32_t shape;   // position among the scene's top-level shapes
  std::uint32_t detail;  // into DisplayList::details, or kNoDetail
  Color color;           // with the opacity in its alpha; the first vertex's if `shaded`
  Pixel pixel;           // `color` as stored
  ItemKind kind;
  FillRule fill_rule;
  bool shaded : 1;       // colour varies: see DisplayList::colors
  bool sloped : 1;       // depth varies
  bool perspective : 1;  // `shaded`, and w varies
  bool translucent : 1;
  bool curved : 1;  // its outline is a curve, or stands for one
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
  bool level = false;  // some item is not `sloped`

  Buffer<Item> items;
  Buffer<Corner> corners;
  std::vector<ItemDetail> details;
  std::vector<std::uint64_t> bits;
  std::vector<Trim> trims;
  // Under depth-sort, what is painted in place of the items. Copies of the list share it.
  std::shared_ptr<struct SortedList> sorted;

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
  // Of a round item.
  Extent box_of(const Item& item) const {
    return {vertices[corners[item.first_corner].vertex()],
            vertices[corners[item.first_corner + 1].vertex()]};
  }
  double depth_of(std::uint32_t vertex) const { return z.empty() ? 0 : z[vertex]; }

  const Pattern* pattern_of(const Item& item) const {
    if (item.detail == kNoDetail || !details[item.detail].pattern) return nullptr;
    return &*details[item.detail].pattern;
  }
  const std::uint64_t* row_of(const BitRows& rows, int row) const {
    return &bits[rows.first + row * rows.words_per_row];
  }
  // False where the item's pattern has a 0.
  bool pattern_paints(const Item& item, int x, int y) const {
    const Pattern* const pattern = pattern_of(item);
    if (pattern == nullptr) return true;
    const std::uint64_t* const row = row_of(pattern->bits, y / antialias % pattern->bits.rows);
    const int column = x % pattern->period;
    return (row[column / 64] >> (column % 64) & 1) != 0;
  }

  // How far beyond its vertices an item of this kind may cover samples.
  Fixed margin_of(ItemKind kind) const { return is_line(kind) ? 3 * kGrid * antialias / 2 : 0; }
  // A line is drawn with a pen as wide as an output pixel, whose own sample follows the line. This
  // moves a point to the pen's middle, counted from the first sample.
  FixedPoint pen_position(FixedPoint point) const {
    const Fixed shift = sampling.offset == 0 ? (antialias - 1) * kGrid / 2 : -sampling.offset;
    return {point.x + shift, point.y + shift};
  }

  // Calls `visit(from, to)` with the vertex indices of each of the item's edges, in order.
  template <class Visit>
  void for_each_edge(const Item& item, Visit&& visit) const {
    const std::span<const Corner> outline = corners_of(item);
    for (std::size_t i = 0; i < outline.size(); ++i) {
      if (!outline[i].ends_contour()) visit(outline[i].vertex(), outline[i + 1].vertex());
    }
  }
};

// Another list's items from back to front, some of them in trimmed pieces.
struct SortedList {
  DisplayList list;               // for the painter's method
  Buffer<std::uint32_t> origins;  // the other list's item for each of this one's
};

}  // namespace pgon
