// The one table of mistakes: for each, its change to the textbook rasterizer, what a student is
// told, and a scene that reveals it.

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "engine/judge/mistakes.h"
#include "engine/judge/switches.h"

namespace pgon {
namespace {

using Keep = ShapeSwitches::Keep;
using Order = EdgeSwitches::Order;
using Outline = SpanSwitches::Outline;
using Permute = ShapeSwitches::Permute;
using Rebuild = ShapeSwitches::Rebuild;
using Slope = EdgeSwitches::Slope;
using Start = EdgeSwitches::Start;
using Top = EdgeSwitches::Top;
using Change = std::function<void(Switches&)>;

template <class Value>
Change set(Value Switches::* member, std::type_identity_t<Value> value) {
  return [=](Switches& switches) { switches.*member = value; };
}

template <class Part, class Value>
Change set(Value Part::* member, std::type_identity_t<Value> value) {
  return [=](Switches& switches) {
    std::get<Part&>(
        std::tie(switches.frame, switches.shapes, switches.edges, switches.spans, switches.paint)).*
        member = value;
  };
}

Change both(const Change& first, const Change& second) {
  return [=](Switches& switches) {
    first(switches);
    second(switches);
  };
}

std::vector<Form> only(Change change) {
  return {{"", "", std::move(change)}};
}

// Marks the first `count` forms.
std::vector<Form> garbling(std::vector<Form> forms, std::size_t count = 1) {
  for (Form& form : std::span(forms).first(count)) form.garbles = true;
  return forms;
}

std::vector<Form> mirror_forms(bool Frame::* picture, std::optional<int> ShapeSwitches::* vertices,
                               std::string_view axis, std::string_view size) {
  return {{"picture", "", set(picture, true)},
          {"vertices", fmt::format("Each vertex has {} - {} in place of {}.", size, axis, axis),
           set(vertices, 0)},
          {"vertices-less-one",
           fmt::format("Each vertex has {} - 1 - {} in place of {}.", size, axis, axis),
           set(vertices, 1)}};
}

std::vector<Form> shift_forms() {
  std::vector<Form> forms;
  for (const int y : {0, 1, -1, 2, -2}) {
    for (const int x : {0, 1, -1, 2, -2}) {
      if (x == 0 && y == 0) continue;
      forms.push_back({fmt::format("x{}y{}", x, y),
                       fmt::format("The move is {:+} in x and {:+} in y.", x, y),
                       both(set(&Switches::shift_x, x), set(&Switches::shift_y, y))});
    }
  }
  return forms;
}

std::vector<Form> channel_forms() {
  std::vector<Form> forms;
  for (const std::string_view order : {"bgr", "grb", "rbg", "gbr", "brg"}) {
    const auto channel = [&](int place) { return int(std::string_view("rgb").find(order[place])); };
    forms.push_back({std::string(order),
                     fmt::format("They are stored as {}, {}, {}.", order[0], order[1], order[2]),
                     set(&Frame::channels, {channel(0), channel(1), channel(2)})});
  }
  return forms;
}

std::vector<Form> pick_forms(Pick ShapeSwitches::* member) {
  return {{"first", "It is the first vertex's.", set(member, Pick::first)},
          {"last", "It is the last vertex's.", set(member, Pick::last)},
          {"mean", "It is the mean of the vertices'.", set(member, Pick::mean)}};
}

// Each scene is as simple as its mistakes allow.
#define PGON_SCENE(polygons) "# pgon: width=24 height=24\n" polygons
constexpr std::string_view kTriangle = PGON_SCENE("3 1 0.6 0.2\n3 2\n20 7\n8 18\n");
constexpr std::string_view kRectangle = PGON_SCENE("4 0.2 0.6 1\n4 3\n17 3\n17 12\n4 12\n");
constexpr std::string_view kFractional =
    PGON_SCENE("3 0.4 0.9 0.3\n9.7 1.3\n21.6 13.2\n2.4 20.8\n");
constexpr std::string_view kShallow = PGON_SCENE("3 0.9 0.3 0.6\n11.3 3.2\n22.6 8.1\n1.4 9.7\n");
constexpr std::string_view kDiamond = PGON_SCENE("4 1 0.8 0.2\n11 2\n21 9\n13 21\n2 14\n");
constexpr std::string_view kArch =
    PGON_SCENE("8 0.2 0.8 0.8\n2 3\n21 3\n21 20\n15 20\n15 9\n8 9\n8 14\n2 14\n");
constexpr std::string_view kSteps =
    PGON_SCENE("8 0.8 0.5 1\n9 3\n14 3\n14 9\n21 9\n21 19\n2 19\n2 12\n9 12\n");
constexpr std::string_view kBowTie = PGON_SCENE("4 1 0.4 0.4\n3 2\n20 2\n4 21\n21 21\n");
constexpr std::string_view kStar = PGON_SCENE("5 1 0.9 0.2\n12 1\n19 22\n1 9\n23 9\n5 22\n");
constexpr std::string_view kNotched = PGON_SCENE("5 0.5 0.7 1\n2 3\n12 15\n21 2\n20 21\n3 20\n");
constexpr std::string_view kOffCanvas = PGON_SCENE("4 0.9 0.5 0.2\n9 -7\n31 8\n14 29\n-6 15\n");
constexpr std::string_view kOverlap = PGON_SCENE(
    "3 1 0.2 0.2\n2 2\n18 5\n6 17\n3 0.2 0.9 0.3\n9 3\n7 21\n22 12\n3 0.3 0.4 1\n3 12\n16 9\n17 "
    "22\n");
constexpr std::string_view kShaded =
    PGON_SCENE("4\n3 2 1 0 0\n21 5 0 1 0\n18 21 0 0 1\n5 18 1 1 0\n");
constexpr std::string_view kPiercing = PGON_SCENE(
    "3 1 0.2 0.2\n1 2 0.1\n2 21 0.2\n22 12 0.9\n3 0.2 0.5 1\n22 3 0.15\n21 22 0.1\n1 11 0.8\n");
constexpr std::string_view kPerspective =
    PGON_SCENE("3\n2 2 0.2 1 1 0 0\n88 24 2 4 0 1 0\n14 44 1 2 0 0 1\n");
#undef PGON_SCENE

std::vector<Cause> picture_causes() {
  return {
      {"blank", "picture", Topic::flat, "Nothing is drawn",
       "Check that your code reaches its call to plot, and that the picture is saved after "
       "drawing.",
       kTriangle, only(set(&Switches::blank, true))},
      {"wrong-size", "picture", Topic::flat, "The picture has the wrong size",
       "Take the width and the height from the scene.", kTriangle,
       only(set(&Switches::other_size, true))},
      {"wrong-background", "picture", Topic::flat, "The background is not the scene's",
       "Clear the whole picture to the background colour, alpha included, before drawing.",
       kTriangle,
       garbling({{"color", "", set(&Switches::backdrop, Backdrop::other_color)},
                 {"alpha", "Its alpha differs, and transparent is not the same as opaque.",
                  set(&Switches::backdrop, Backdrop::other_alpha)}},
                2)},
      {"flipped-y", "picture", Topic::flat, "The picture is upside down",
       "Usually rows are written in the wrong order, or y is flipped once too often.", kTriangle,
       garbling(mirror_forms(&Frame::mirror_y, &ShapeSwitches::mirror_y, "y", "height"))},
      {"flipped-x", "picture", Topic::flat, "The picture is mirrored left to right",
       "Look for a place where x is subtracted from the width.", kTriangle,
       garbling(mirror_forms(&Frame::mirror_x, &ShapeSwitches::mirror_x, "x", "width"))},
      {"transposed", "picture", Topic::flat, "Rows and columns have changed places",
       "Usually plot gets (y, x), or the index is x * height + y where it should be y * width + x.",
       kTriangle,
       garbling({{"picture", "", set(&Frame::transpose, true)},
                 {"vertices", "Each vertex has its x and y swapped.",
                  set(&ShapeSwitches::transpose, true)}})},
      {"shifted", "picture", Topic::flat, "Everything is moved",
       "Usually an index counts from 1, or a constant is added to a coordinate.", kRectangle,
       shift_forms(), Fit::one_of_many},
      {"swapped-channels", "picture", Topic::flat, "Red, green and blue are mixed up",
       "Check the order in which you pass and store them; BMP and TGA files hold blue first.",
       kTriangle, channel_forms()},
  };
}

std::vector<Cause> sample_causes() {
  return {
      {"sample-center", "sampling", Topic::flat,
       "Edges are half a pixel off, toward smaller x and y",
       "Your code tests the pixel's centre (x + 0.5, y + 0.5), and this scene samples its corner "
       "(x, y).",
       kFractional, only(set(&EdgeSwitches::sample, Sample::center))},
      {"sample-corner", "sampling", Topic::other,
       "Edges are half a pixel off, toward larger x and y",
       "Your code tests the pixel's corner (x, y), and this scene samples its centre (x + 0.5, y + "
       "0.5).",
       "# pgon: width=24 height=24 sample=center\n3 0.4 0.9 0.3\n9.7 1.3\n21.6 13.2\n2.4 20.8\n",
       only(set(&EdgeSwitches::sample, Sample::corner))},
      {"top-left-ties", "sampling", Topic::other,
       "Samples that lie exactly on an edge go to the wrong side",
       "Your code gives a shape its low-x and low-y edges, and this scene's `ties` setting says "
       "otherwise.",
       "# pgon: width=24 height=24 ties=xmax-ymax\n4 0.2 0.6 1\n4 3\n17 3\n17 12\n4 12\n",
       only(set(&EdgeSwitches::default_ties, true))},
      {"inclusive-right", "sampling", Topic::flat,
       "Each span is one pixel too long where its right edge passes exactly through a sample",
       "Usually the loop runs while x <= right; a span stops before its right crossing: x < "
       "ceil(right).",
       kRectangle, only(set(&SpanSwitches::inclusive_right, true))},
      {"exclusive-left", "sampling", Topic::flat,
       "Each span lacks its first pixel where its left edge passes exactly through a sample",
       "Usually the span starts at floor(left) + 1, or the test is x > left; start at ceil(left).",
       kRectangle, only(set(&SpanSwitches::exclusive_left, true))},
      {"inclusive-bottom", "sampling", Topic::flat, "The row at a polygon's largest y is filled",
       "Usually the loop runs while y <= y_max; that row belongs to the next polygon, so stop "
       "before it.",
       kRectangle, only(set(&EdgeSwitches::fill_last_row, true))},
      {"exclusive-top",
       "sampling",
       Topic::flat,
       "The row at a polygon's smallest y is missing",
       "Usually the loop starts at floor(y_min) + 1, or the test is y > y_min; start at "
       "ceil(y_min).",
       kRectangle,
       {{"on-row", "", set(&EdgeSwitches::top, Top::dropped_on_row)},
        {"always", "The first row is dropped even where y_min lies between rows.",
         set(&EdgeSwitches::top, Top::dropped)},
        {"every-edge", "Every edge enters only when y_min < y.",
         set(&EdgeSwitches::top, Top::dropped_for_every_edge)}}},
  };
}

std::vector<Cause> rounding_causes() {
  return {
      {"truncated-x",
       "sampling",
       Topic::flat,
       "Spans start and end up to a pixel too far left",
       "Usually a crossing is cast to int or floored; both ends of a span need ceil.",
       kFractional,
       {{"floor", "", set(&SpanSwitches::snap, Snap::down)},
        {"cast", "", set(&SpanSwitches::snap, Snap::toward_zero)}}},
      {"rounded-x",
       "sampling",
       Topic::flat,
       "About half of the span ends are one pixel too far left",
       "Usually a crossing is rounded to the nearest integer; both ends of a span need ceil.",
       kFractional,
       {{"half-up", "", set(&SpanSwitches::snap, Snap::nearest)},
        {"half-even", "", set(&SpanSwitches::snap, Snap::nearest_even)}}},
      {"span-too-long", "sampling", Topic::flat,
       "Every span has one pixel too many at its right end",
       "Usually the loop runs while x <= x_end, or adds 1 to it; the end is excluded.", kTriangle,
       only(set(&SpanSwitches::extra, 1))},
      {"span-too-short",
       "sampling",
       Topic::flat,
       "Spans lack their last pixel",
       "A span runs from ceil(left) up to, not including, ceil(right).",
       kTriangle,
       {{"one-fewer", "Every span does, as if 1 were subtracted from its end.",
         [](Switches& switches) { --switches.spans.extra; }},
        {"floor", "They stop before floor(right).", set(&SpanSwitches::floor_right, true)}}},
      {"integer-vertices",
       "sampling",
       Topic::flat,
       "Vertices are moved to whole pixels",
       "Keep coordinates in floating point; usually they are read or stored as int.",
       kFractional,
       {{"truncated", "They are truncated.", set(&ShapeSwitches::snap, Snap::toward_zero)},
        {"rounded", "They are rounded.", set(&ShapeSwitches::snap, Snap::nearest)},
        {"rounded-half-even", "They are rounded.", set(&ShapeSwitches::snap, Snap::nearest_even)},
        {"floored", "They are rounded down.", set(&ShapeSwitches::snap, Snap::down)}}},
  };
}

std::vector<Cause> crossing_causes() {
  return {
      {"vertex-counted-twice", "edge-table", Topic::flat,
       "Rows that pass through a vertex are wrong",
       "Both edges at the vertex add a crossing there; an edge is active only for y_min <= y < "
       "y_max.",
       kDiamond, only(set(&EdgeSwitches::ends, EdgeSwitches::Ends::closed))},
      {"shortened-edges", "edge-table", Topic::flat,
       "An extra row is filled wherever the outline turns back from its largest y",
       "Your edges include y_max unless the outline goes on, as many lectures teach; here no edge "
       "includes y_max.",
       kArch, only(set(&EdgeSwitches::ends, EdgeSwitches::Ends::closed_at_turns))},
      {"horizontal-edges",
       "edge-table",
       Topic::flat,
       "Rows that hold a horizontal edge are wrong",
       "The horizontal edge adds a crossing, which upsets the pairs; leave such edges out of the "
       "table.",
       kSteps,
       {{"first-vertex", "", set(&EdgeSwitches::horizontal, Pick::first)},
        {"second-vertex", "", set(&EdgeSwitches::horizontal, Pick::last)}}},
      {"unsorted-crossings",
       "edge-table",
       Topic::flat,
       "Spans vanish or join the wrong edges where the crossings are out of order",
       "Sort the active edges by x in every row, since edges can cross.",
       kBowTie,
       {{"on-entry", "They are sorted only when an edge enters.",
         set(&EdgeSwitches::order, Order::on_entry)},
        {"on-entry-by-x", "They are sorted only when an edge enters, and by x alone.",
         set(&EdgeSwitches::order, Order::on_entry_by_x)},
        {"never", "They stay in the order of the polygon's edges.",
         set(&EdgeSwitches::order, Order::as_listed)},
        {"as-entered", "They stay in the order in which the edges entered.",
         set(&EdgeSwitches::order, Order::as_entered)},
        {"as-entered-by-x", "Entering edges are sorted among themselves and then appended.",
         set(&EdgeSwitches::order, Order::as_entered_by_x)}},
       Fit::erases},
      {"convex-only", "edge-table", Topic::flat, "Notches and holes are filled in",
       "Your code fills from a row's first crossing to its last; fill between each pair in turn.",
       kNotched, only(set(&SpanSwitches::pairs, SpanSwitches::Pairs::outermost))},
      {"first-span-only", "edge-table", Topic::flat, "Only the leftmost span of each row is filled",
       "A row can have more than two crossings; loop over all the pairs.", kNotched,
       only(set(&SpanSwitches::pairs, SpanSwitches::Pairs::first))},
      {"closing-edge-missing", "edge-table", Topic::flat,
       "The rows between a polygon's last vertex and its first are wrong",
       "The edge that closes the outline is missing; edge i runs to vertex (i + 1) % n.", kDiamond,
       garbling(only(set(&EdgeSwitches::unclosed, true))), Fit::erases},
  };
}

std::vector<Cause> stepping_causes() {
  return {
      {"integer-slope", "edge-table", Topic::flat,
       "Slanted edges drift, by a whole number of pixels in each row",
       "Usually dx / dy is an integer division, or is stored in an int.", kTriangle,
       garbling(
           {{"truncated", "", set(&EdgeSwitches::slope, Slope::truncated)},
            {"floored", "The step is rounded down.", set(&EdgeSwitches::slope, Slope::floored)},
            {"after-first-row", "Each edge starts in the right place.",
             both(set(&EdgeSwitches::slope, Slope::truncated),
                  set(&EdgeSwitches::start, Start::on_edge))}}),
       Fit::may_erase},
      {"inverted-slope", "edge-table", Topic::flat,
       "Steep edges come out shallow, and shallow ones steep",
       "Your code adds dy / dx to x in each row; the step is dx / dy.", kTriangle,
       garbling(only(set(&EdgeSwitches::slope, Slope::inverted))), Fit::may_erase},
      {"no-prestep",
       "edge-table",
       Topic::flat,
       "Edges that start between two rows are displaced sideways",
       "An edge's x starts at its vertex; first move it to its first row, by (ceil(y_min) - y_min) "
       "* dx / dy.",
       kShallow,
       {{"first-row", "", set(&EdgeSwitches::start, Start::at_vertex)},
        {"canvas-top", "An edge that starts before row 0 is not moved to that row either.",
         set(&EdgeSwitches::start, Start::at_vertex_on_canvas)}}},
      {"step-before-fill", "edge-table", Topic::flat,
       "Each row has the span that belongs to the next",
       "Your code adds the slope to x before it fills the row; fill first, then step.", kTriangle,
       only(set(&EdgeSwitches::step_first, true))},
      {"offscreen-edges-dropped", "edge-table", Topic::flat,
       "Edges that start before row 0 are missing",
       "Such an edge never enters the active table; enter it at row 0, with its x at that row.",
       kOffCanvas, only(set(&EdgeSwitches::drop_offscreen, true)), Fit::erases},
  };
}

std::vector<Cause> shape_causes() {
  const Change lines = set(&SpanSwitches::outline, Outline::lines);
  return {
      {"fill-rule", "shape", Topic::flat,
       "Parts that a polygon's outline winds round twice are wrong",
       "Your code uses the other fill rule: even-odd pairs the crossings, and nonzero sums their "
       "directions.",
       kStar, only(set(&SpanSwitches::other_rule, true))},
      {"one-winding-only",
       "shape",
       Topic::flat,
       "Polygons whose vertices run one way round are missing",
       "Usually an inside test assumes the sign of the area; accept both signs.",
       kOverlap,
       {{"clockwise", "Those that run clockwise, with y down, are skipped.",
         set(&ShapeSwitches::keep, Keep::negative_area)},
        {"counter-clockwise", "Those that run counter-clockwise, with y down, are skipped.",
         set(&ShapeSwitches::keep, Keep::positive_area)}},
       Fit::erases},
      {"fan-triangulated", "shape", Topic::flat,
       "Polygons are drawn as triangles from their first vertex",
       "A fan covers too much of a concave polygon and shades any polygon differently; fill the "
       "polygon whole.",
       kNotched, only(set(&ShapeSwitches::rebuild, Rebuild::fan))},
      {"bounding-box",
       "shape",
       Topic::flat,
       "Each polygon's whole bounding box is filled",
       "The inside test is missing, or is always true.",
       kTriangle,
       {{"samples", "", set(&ShapeSwitches::rebuild, Rebuild::box)},
        {"pixels", "", set(&ShapeSwitches::rebuild, Rebuild::pixel_box)},
        {"outer", "", set(&ShapeSwitches::rebuild, Rebuild::outer_box)}}},
      {"outline-only",
       "shape",
       Topic::flat,
       "Only the outlines are drawn",
       "Fill every pixel between each pair of crossings.",
       kTriangle,
       {{"lines", "", lines},
        {"lines-rounded", "", both(lines, set(&ShapeSwitches::snap, Snap::nearest))},
        {"lines-truncated", "", both(lines, set(&ShapeSwitches::snap, Snap::toward_zero))},
        {"lines-floored", "", both(lines, set(&EdgeSwitches::sample, Sample::center))},
        {"span-ends", "Each span has just its first and last pixel.",
         set(&SpanSwitches::outline, Outline::span_ends)},
        {"crossings", "Just the crossings are plotted.",
         set(&SpanSwitches::outline, Outline::crossings)}}},
      {"wraparound", "shape", Topic::flat,
       "What leaves one side of the canvas comes back on the other",
       "Pixels go to index y * width + x with no check on x; clip each span to 0..width.",
       kOffCanvas, only(set(&ShapeSwitches::wrap, true))},
      {"clamped-vertices", "shape", Topic::flat, "Polygons that leave the canvas are bent",
       "Your code clamps the vertices, which changes the edges; clip rows and spans instead.",
       kOffCanvas, only(set(&ShapeSwitches::clamp, true))},
  };
}

std::vector<Cause> order_causes() {
  return {
      {"draw-order-reversed", "order", Topic::flat, "Earlier polygons cover later ones",
       "Usually the list is built by prepending, or a painted pixel is never overwritten.",
       kOverlap, only(set(&ShapeSwitches::reverse_order, true))},
      {"only-first-polygon", "order", Topic::flat, "Only the first polygon is drawn",
       "Usually the reading loop stops early, or the vertex count is not reset.", kOverlap,
       garbling(only(set(&ShapeSwitches::keep, Keep::first))), Fit::erases},
      {"only-last-polygon", "order", Topic::flat, "Only the last polygon is drawn",
       "Usually the picture is cleared for each polygon, or drawing comes after the reading loop.",
       kOverlap, garbling(only(set(&ShapeSwitches::keep, Keep::last))), Fit::erases},
      {"stale-vertices", "order", Topic::flat,
       "Each polygon also has the vertices of all earlier ones",
       "Empty the list of vertices when a polygon begins.", kOverlap,
       only(set(&ShapeSwitches::rebuild, Rebuild::stale))},
  };
}

std::vector<Cause> color_causes() {
  return {
      {"flat-color", "color", Topic::color,
       "A polygon with vertex colours has one colour throughout",
       "Interpolate the colours along each edge, and then along each span.", kShaded,
       pick_forms(&ShapeSwitches::color)},
      {"polygon-color-wins", "color", Topic::color, "Vertex colours are ignored",
       "Store the current colour with each vertex; vertex colours win over the polygon's.", kShaded,
       only(set(&ShapeSwitches::shape_color, true))},
      {"vertex-colors-permuted",
       "color",
       Topic::color,
       "The colours sit at the wrong vertices",
       "Usually an index is off by one, or vertices are reordered without their colours.",
       kShaded,
       {{"next", "Each vertex has the next one's colour.",
         set(&ShapeSwitches::permute, Permute::forward)},
        {"previous", "Each vertex has the previous one's colour.",
         set(&ShapeSwitches::permute, Permute::backward)},
        {"reversed", "Their order is reversed.", set(&ShapeSwitches::permute, Permute::reversed)},
        {"reversed-after-first", "Their order is reversed after the first.",
         set(&ShapeSwitches::permute, Permute::reversed_after_first)}}},
      {"no-span-interpolation", "color", Topic::color,
       "Each span has its left end's colour throughout",
       "Interpolate between the two ends' colours as x advances.", kShaded,
       only(set(&PaintSwitches::left_color, true))},
      {"span-colors-reversed", "color", Topic::color, "Colours run the wrong way along each span",
       "Usually t and 1 - t are swapped, or crossings are sorted without their colours.", kShaded,
       only(set(&PaintSwitches::swap_colors, true))},
  };
}

std::vector<Cause> depth_causes() {
  return {
      {"depth-reversed", "depth", Topic::depth, "Far shapes cover near ones",
       "The depth test is the wrong way round; the smaller z wins.", kPiercing,
       only(set(&PaintSwitches::reverse_depth, true))},
      {"depth-ignored", "depth", Topic::depth,
       "Later shapes cover earlier ones, whatever their depth",
       "The depth test is missing, or the depth buffer is never written or is cleared for each "
       "shape.",
       kPiercing, only(set(&PaintSwitches::ignore_depth, true))},
      {"depth-constant", "depth", Topic::depth, "Each polygon has one depth throughout",
       "Interpolate z along the edges and the spans, as you would a colour.", kPiercing,
       pick_forms(&ShapeSwitches::depth)},
      {"depth-cleared-to-zero", "depth", Topic::depth, "Whatever has a z of 0 or more is missing",
       "The depth buffer starts at 0; start it at infinity.", kPiercing,
       only(set(&PaintSwitches::depth_starts_at_zero, true))},
      {"affine-interpolation", "depth", Topic::other, "Colours are not perspective-correct",
       "Interpolate colour / w and 1 / w, and divide the one by the other at each pixel.",
       kPerspective, only(set(&PaintSwitches::affine, true))},
  };
}

}  // namespace

std::span<const Cause> catalogue() {
  static const std::vector<Cause> kTable = [] {
    std::vector<Cause> table;
    for (const auto part :
         {picture_causes, sample_causes, rounding_causes, crossing_causes, stepping_causes,
          shape_causes, order_causes, color_causes, depth_causes}) {
      std::ranges::move(part(), std::back_inserter(table));
    }
    return table;
  }();
  return kTable;
}

std::vector<Variant> habits() {
  const std::vector<std::vector<std::string_view>> names{
      {"inclusive-bottom", "exclusive-top:every-edge"},
      {"truncated-x:floor", "inclusive-right"},
      {"rounded-x:half-up", "inclusive-right"},
      {"truncated-x:floor", "inclusive-right", "span-too-long"},
      {"integer-vertices:truncated", "truncated-x:floor", "inclusive-right"},
      {"integer-vertices:truncated", "truncated-x:cast", "inclusive-right", "span-too-long"},
      {"integer-vertices:rounded", "truncated-x:cast", "inclusive-right", "span-too-long"},
  };
  std::vector<Variant> all;
  for (const auto& habit : names) {
    Variant& variant = all.emplace_back();
    for (const std::string_view name : habit) {
      variant = variant.with(*std::ranges::find(all_mistakes(), name, &Mistake::name));
    }
  }
  return all;
}

}  // namespace pgon
