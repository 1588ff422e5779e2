#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "engine/judge/mistakes.h"
#include "engine/scene/image.h"
#include "engine/scene/settings.h"

// What the mistakes of the catalogue change. Every default is the right behaviour.
//
// The textbook rasterizer leaves out what cannot reach the pixels at hand. So a new switch that
// moves vertices or crossings must be known to textbook/region.cpp and to `strays`, and one that
// looks at a whole outline to `needs_whole_outlines` in textbook/polygons.cpp.

namespace pgon {

// How a finished picture is rearranged. The judge undoes it on the answer.
struct Frame {
  bool mirror_x = false;
  bool mirror_y = false;
  bool transpose = false;                // of square pictures; it comes before the mirrors
  std::array<int, 3> channels{0, 1, 2};  // the true channel that is stored in each place

  bool operator==(const Frame&) const = default;

  // Where the pixel that was drawn at (x, y) ends up.
  std::pair<int, int> place(int x, int y, const Image& picture) const;
  // The colour that was drawn, given the one that is stored.
  Pixel unswap(Pixel stored, Pixel background) const;
  // The picture after the rearrangement. Pixels of the background keep their channels.
  Image apply(const Image& drawn, Pixel background) const;
  // Row y as it was drawn. The result may live in `scratch`.
  std::span<const Pixel> undo(const Image& picture, int y, Pixel background,
                              Buffer<Pixel>& scratch) const;
};

enum class Snap : std::uint8_t { none, down, nearest, nearest_even, toward_zero };
// Which vertex stands for all.
enum class Pick : std::uint8_t { none, first, last, mean };

// From the scene's shapes to the polygons that the program fills.
struct ShapeSwitches {
  enum class Keep : std::uint8_t { all, first, last, positive_area, negative_area };
  enum class Rebuild : std::uint8_t { none, fan, box, pixel_box, outer_box, stale };
  enum class Permute : std::uint8_t { none, forward, backward, reversed, reversed_after_first };

  std::optional<int> mirror_x;  // x becomes width - this - x
  std::optional<int> mirror_y;
  bool transpose = false;
  Snap snap = Snap::none;
  bool clamp = false;
  bool wrap = false;
  bool reverse_order = false;
  Keep keep = Keep::all;
  Rebuild rebuild = Rebuild::none;
  Pick color = Pick::none;
  bool shape_color = false;
  Permute permute = Permute::none;
  Pick depth = Pick::none;

  bool operator==(const ShapeSwitches&) const = default;
};

// From a polygon to the crossings of a row.
struct EdgeSwitches {
  enum class Ends : std::uint8_t { half_open, closed, closed_at_turns };
  enum class Top : std::uint8_t { kept, dropped_on_row, dropped, dropped_for_every_edge };
  enum class Start : std::uint8_t { prestepped, on_edge, at_vertex, at_vertex_on_canvas };
  enum class Slope : std::uint8_t { exact, truncated, floored, inverted };
  enum class Order : std::uint8_t {
    sorted,
    on_entry,       // by x, then slope
    on_entry_by_x,  // by x alone
    as_listed,
    as_entered,
    as_entered_by_x,
  };

  std::optional<Sample> sample;
  bool default_ties = false;
  bool fill_last_row = false;
  Top top = Top::kept;
  Ends ends = Ends::half_open;
  Pick horizontal = Pick::none;  // the end at which a horizontal edge adds a crossing
  bool unclosed = false;
  Slope slope = Slope::exact;
  Start start = Start::prestepped;
  bool step_first = false;
  bool drop_offscreen = false;
  Order order = Order::sorted;

  bool operator==(const EdgeSwitches&) const = default;
};

// From crossings to spans.
struct SpanSwitches {
  enum class Pairs : std::uint8_t { all, outermost, first };
  enum class Outline : std::uint8_t { none, lines, span_ends, crossings };

  Snap snap = Snap::none;
  bool exclusive_left = false;
  bool inclusive_right = false;
  bool floor_right = false;
  int extra = 0;  // pixels added at the end
  bool other_rule = false;
  Pairs pairs = Pairs::all;
  Outline outline = Outline::none;

  bool operator==(const SpanSwitches&) const = default;
};

// From spans to pixels.
struct PaintSwitches {
  bool left_color = false;
  bool swap_colors = false;
  bool affine = false;
  bool reverse_depth = false;
  bool ignore_depth = false;
  bool depth_starts_at_zero = false;

  bool operator==(const PaintSwitches&) const = default;
};

enum class Backdrop : std::uint8_t { right, other_color, other_alpha };

struct Switches {
  // These also act on a picture.
  Frame frame;
  bool blank = false;
  Backdrop backdrop = Backdrop::right;
  bool other_size = false;
  int shift_x = 0;
  int shift_y = 0;

  ShapeSwitches shapes;
  EdgeSwitches edges;
  SpanSwitches spans;
  PaintSwitches paint;

  Switches() = default;
  explicit Switches(const Variant& variant);

  bool needs_polygons() const {
    return shapes != ShapeSwitches{} || edges != EdgeSwitches{} || spans != SpanSwitches{} ||
           paint != PaintSwitches{};
  }
  // Whether a crossing may lie far from its edge.
  bool strays() const {
    return edges.slope != EdgeSwitches::Slope::exact || edges.step_first ||
           edges.start != EdgeSwitches::Start::prestepped;
  }
  bool draws_lines() const { return spans.outline == SpanSwitches::Outline::lines; }
  bool shifts() const { return shift_x != 0 || shift_y != 0; }
};

}  // namespace pgon
