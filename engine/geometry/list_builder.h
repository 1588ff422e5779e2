#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <span>

#include "engine/core/job.h"
#include "engine/geometry/describer.h"
#include "engine/scene/display_list.h"
#include "engine/scene/vector.h"

namespace pgon {

// What an item is, apart from its outline.
struct ItemStyle {
  std::uint32_t shape;
  Color color;         // with the opacity in its alpha
  bool vertex_colors;  // the vertices' colours win over `color`
  FillRule fill_rule;
  ItemKind kind = ItemKind::polygon;
  std::uint32_t detail = kNoDetail;  // from ListBuilder::add_pattern
  bool curved = false;
};

// The corners of an upright ellipse.
struct EllipseBox {
  FixedPoint low, high;

  // An ellipse with no width or no height has a straight line for its curve.
  ItemStyle style_of(ItemStyle style) const {
    if (style.kind == ItemKind::ellipse_line && (low.x == high.x || low.y == high.y)) {
      style.kind = ItemKind::line;
    }
    style.vertex_colors = false;
    style.curved = true;
    return style;
  }

  // That line is the edge between the two corners. Under any other style they stand alone.
  static Corner first_corner(std::uint32_t vertex, const ItemStyle& style) {
    return {vertex, style.kind != ItemKind::line};
  }
};

// Which attributes a block of vertices has.
struct VertexPlanes {
  bool z, inverse_w, colors;
};

// Vertices to be written in place. A plane that the list lacks is null.
struct VertexBlock {
  FixedPoint* positions;
  double* z;
  double* inverse_w;
  Color* colors;
  double scale;  // grid units in one of the scene's pixels

  // Copies all of a vertex but its colour.
  void copy_place(std::size_t from, const VertexBlock& target, std::size_t to) const {
    target.positions[to] = positions[from];
    if (z != nullptr) target.z[to] = z[from];
    if (inverse_w != nullptr) target.inverse_w[to] = inverse_w[from];
  }
};

// Items and their corners, to be written in place.
struct ItemBlock {
  Item* items;
  Corner* corners;
  std::uint32_t first_corner;
};

// Makes a display list, and rounds its coordinates. Add vertices,
// then for each item its corners, contour by contour, and end it.
class ListBuilder {
 public:
  ListBuilder(const Settings& settings, Job& job);

  // Checks the vertex limit and takes the memory for this much more, before it is added.
  void reserve(std::size_t vertices, std::size_t corners, std::size_t items);

  // The share of the list that has likely been added, or 0 if there is no telling.
  void set_progress(double share) { progress_ = share; }

  // Takes a position in the scene's pixels, and returns the vertex's index.
  std::uint32_t add_vertex(double x, double y) { return add_vertex({snap(x), snap(y)}); }
  std::uint32_t add_vertex(FixedPoint snapped) {
    list_.vertices.push_back(snapped);
    return std::uint32_t(list_.vertices.size() - 1);
  }

  // Attributes of the vertex that was added last.
  void set_depth(double z) { set(list_.z, z, 0.0); }
  void set_inverse_w(double inverse_w) { set(list_.inverse_w, inverse_w, 1.0); }
  void set_color(const Color& color) { set(list_.colors, color, kWhite); }

  void add_corner(std::uint32_t vertex) { list_.corners.emplace_back(vertex, false); }
  // Adds a vertex and a corner for each of the points or, if any does not fit, nothing.
  bool add_corners(std::span<const Vec2> points);
  // Joins the last corner to the contour's first. A contour without corners is left out.
  void close_contour() {
    if (contour_ == list_.corners.size()) return;
    list_.corners.emplace_back(list_.corners[contour_].vertex(), true);
    contour_ = list_.corners.size();
  }

  // Ends a line's contour at its last corner.
  void end_contour() {
    if (list_.corners.size() - contour_ < 2) return close_contour();
    list_.corners.back() = {list_.corners.back().vertex(), true};
    contour_ = list_.corners.size();
  }

  // Makes a polygon or a line of the contours since the last item.
  const Item& end_item(const ItemStyle& style);

  // Whole items, for which nothing need be reserved. Positions are in the scene's pixels.
  const Item& add_ellipse(Vec2 center, Vec2 radii, double z, const ItemStyle& style);
  // It covers nothing until grow_seed_fills has run on the finished list.
  const Item& add_seed_fill(Vec2 seed, const SeedFill& fill, ItemStyle style);
  // Draws the edges of the last item, a polygon or an ellipse, so that they show in front of it.
  const Item& add_outline(const Color& color, bool depth_test);

  // Takes one byte for each cell, row by row. Any number of items may share the result.
  std::uint32_t add_pattern(int width, std::span<const std::uint8_t> cells);

  // Blocks, which several threads may write at once. These check and charge like `reserve`, and a
  // block is valid until more is added. Vertices have the usual values in the planes not asked for.
  std::uint32_t add_vertices(std::size_t count, VertexPlanes planes);
  VertexBlock vertices_from(std::uint32_t first);
  void remove_vertices_from(std::uint32_t first);
  ItemBlock add_items(std::size_t items, std::size_t corners);
  Item take_last_item();
  // A block's item starts blank and is given its corners. Any thread may then complete it.
  // Until it is described, `shaded` says whether the vertices' colours count.
  static void start_item(const ItemStyle& style, Item& item) {
    item = {};
    item.shape = style.shape;
    item.detail = style.detail;
    item.color = style.color;
    item.kind = style.kind;
    item.fill_rule = style.fill_rule;
    item.shaded = style.vertex_colors;
    item.curved = style.curved;
  }
  void complete_items(std::span<Item> items);
  // For those that a caller has described itself.
  void add_summary(Describer::Summary summary);

  DisplayList finish(std::uint32_t shape_count, Visibility visibility) &&;

  // What has been added so far.
  const DisplayList& list() const { return list_; }

  bool fits(double coordinate) const {
    return std::abs(coordinate * scale_) <= double(kMaxCoordinate * kGrid) + 0.5;
  }
  // Refuses what does not fit.
  Fixed snap(double coordinate) const {
    if (!fits(coordinate)) refuse(coordinate);
    return nearest(coordinate * scale_);
  }
  EllipseBox snap_ellipse(Vec2 center, Vec2 radii) const {
    // By way of the finer grid, so that a decimal exactly half-way rounds the same wherever it is.
    const auto coarse = [this](double value) {
      return floor_pixel((snap(value) + kEllipseGrid / 2) * (kGrid / kEllipseGrid)) * kEllipseGrid;
    };
    const FixedPoint middle{coarse(center.x), coarse(center.y)};
    const FixedPoint half{coarse(radii.x), coarse(radii.y)};
    return {{middle.x - half.x, middle.y - half.y}, {middle.x + half.x, middle.y + half.y}};
  }
  // False if any does not fit.
  bool snap_all(std::span<const Vec2> points, FixedPoint* snapped) const;

 private:
  static Fixed nearest(double value) {
    return Fixed(std::bit_cast<std::uint64_t>(value + kRounder) -
                 std::bit_cast<std::uint64_t>(kRounder));
  }
  [[noreturn]] void refuse(double coordinate) const;

  template <class T>
  void set(Buffer<T>& plane, const T& value, const T& absent) {
    if (plane.size() + 1 != list_.vertices.size() || plane.empty()) catch_up(plane, absent);
    plane.push_back(value);
  }
  template <class T>
  void catch_up(Buffer<T>& plane, const T& absent) {
    if (plane.empty()) job_.reserve(list_.vertices.capacity() * sizeof(T));
    plane.reserve(list_.vertices.capacity());
    plane.resize(list_.vertices.size() - 1, absent);
  }

  template <class T>
  void make_room(Buffer<T>& buffer, std::size_t more);
  void complete_depths();
  std::uint32_t add_lone_corner(FixedPoint position, double z);
  double depth_bias(const Item& face) const;
  template <class T>
  void extend(Buffer<T>& plane, std::size_t first, bool written, const T& absent);

  Job& job_;
  DisplayList list_;
  double scale_;
  double progress_ = 0;
  std::size_t contour_ = 0;  // the first corner of the contour, and of the item, being added
  std::size_t item_ = 0;
};

}  // namespace pgon
