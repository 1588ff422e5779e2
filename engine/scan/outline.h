#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/scan/edge.h"
#include "engine/scene/display_list.h"

namespace pgon {

// An edge of an item as a sweep meets it.
struct OutlineEdge {
  std::uint32_t corner;  // where it starts, counted from the item's first corner
  std::uint32_t top;     // the vertex with the smaller y
  std::uint32_t bottom;
  int winding;    // +1 if it runs toward larger y, else -1
  Interval rows;  // those of the sweep's rows that it crosses; never empty
};

// The part of an item that one sweep covers: at most kMaxSweepRows rows of its bounds.
struct Outline {
  // A long outline is indexed in runs of this many corners.
  static constexpr std::uint32_t kRun = 32;

  const DisplayList& list;
  const Item& item;
  Interval rows;
  // If not null, only these runs reach the rows.
  const std::span<const std::uint32_t>* runs = nullptr;

  // Calls `visit(first, last)`, in order, for stretches of corners that start every edge which
  // reaches the rows. `last` is excluded.
  template <class Visit>
  void for_each_stretch(Visit&& visit) const {
    const std::size_t parts = runs != nullptr ? runs->size() : 1;
    const std::uint32_t edges = item.corner_count - 1;
    for (std::size_t part = 0; part < parts;) {
      const std::uint32_t first = runs != nullptr ? (*runs)[part] * kRun : 0;
      std::uint32_t last = runs != nullptr ? first + kRun : edges;
      for (++part; part < parts && (*runs)[part] * kRun == last; ++part) last += kRun;
      visit(first, std::min(last, edges));
    }
  }

  // The edge that starts at a corner, and crosses these rows.
  OutlineEdge edge_from(std::uint32_t corner, bool runs_down, Interval crossed) const {
    const Corner* const ends = &list.corners[item.first_corner + corner];
    return {corner, ends[runs_down ? 0 : 1].vertex(), ends[runs_down ? 1 : 0].vertex(),
            runs_down ? 1 : -1, crossed};
  }

  // Calls `visit(OutlineEdge)` for each edge that crosses one of the rows, in order.
  template <class Visit>
  void for_each_edge(Visit&& visit) const {
    for_each_stretch([&](std::uint32_t first, std::uint32_t last) { walk(first, last, visit); });
  }

  // Whether an edge stays left of the first column's sample, or right of the last one's. It then
  // counts the same for every pixel in its rows and need not be stepped.
  bool is_left(const OutlineEdge& edge) const {
    return std::max(list.vertices[edge.top].x, list.vertices[edge.bottom].x) < 0;
  }
  bool is_right(const OutlineEdge& edge) const {
    return std::min(list.vertices[edge.top].x, list.vertices[edge.bottom].x) >= list.width * kGrid;
  }

  Edge set_up(const OutlineEdge& edge) const {
    return {list.vertices[edge.top], list.vertices[edge.bottom], edge.rows.begin, list.sampling};
  }

 private:
  template <class Visit>
  void walk(std::uint32_t first, std::uint32_t last, Visit& visit) const {
    const Corner* const corners = &list.corners[item.first_corner];
    const FixedPoint* const vertices = list.vertices.data();
    const Sampling sampling = list.sampling;
    const Interval clip = rows;
    const auto row_of = [&](Corner corner) {
      return std::min(std::max(sampling.first_row(vertices[corner.vertex()].y), clip.begin),
                      clip.end);
    };
    // Whether a short edge crosses a row is a coin toss, so those that do are picked out first,
    // without a branch.
    struct Found {
      std::uint32_t corner;
      int from_row, to_row;
    };
    std::array<Found, 64> found;
    int row = row_of(corners[first]);
    for (std::uint32_t next = first; next < last;) {
      std::size_t count = 0;
      for (const auto end = std::min<std::size_t>(last, next + found.size()); next < end; ++next) {
        const int to_row = row_of(corners[next + 1]);
        found[count] = {next, row, to_row};
        count += std::size_t{row != to_row} & std::size_t{!corners[next].ends_contour()};
        row = to_row;
      }
      for (const auto [corner, from_row, to_row] : std::span(found).first(count)) {
        visit(edge_from(corner, from_row < to_row,
                        {std::min(from_row, to_row), std::max(from_row, to_row)}));
      }
    }
  }
};

}  // namespace pgon
