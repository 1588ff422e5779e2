#pragma once

#include <vector>

#include "engine/judge/textbook/polygons.h"

// The second step of the textbook rasterizer: edges, and where they cross a row.

namespace pgon::textbook {

struct Edge {
  Vertex top, bottom;  // of a horizontal edge, its first and its second
  Interval rows;
  int direction;
  // x is start_x + (y - start_y) * run / rise, as the program has it.
  Fixed start_x, start_y, run, rise;
  Fixed doubled_slack;  // how far a crossing may move along the row, in the unit of doubled_x
  bool plain;           // see EdgeKey::is_plain

  Fixed doubled_x(Fixed y) const { return doubled_crossing(start_x, y - start_y, run, rise); }
};

struct Crossing {
  const Edge* edge;
  Fixed doubled_x;  // see doubled_crossing
};

class EdgeTable {
 public:
  // A polygon that has edges in the rows asked for.
  struct Entry {
    Paint paint;
    Interval rows;
    Range edges;
  };

  EdgeTable(const Model& model, const Switches& switches, Region& region, Job& job);

  const Sampling& sampling() const { return sampling_; }
  // In drawing order.
  std::span<const Entry> entries() const { return entries_; }
  std::span<const Edge> edges_of(const Entry& entry) const { return entry.edges.of(edges_); }

  // In the order in which the program pairs them.
  void cross(const Entry& entry, int y, std::vector<Crossing>& crossings) const;

 private:
  void add(const Polygon& polygon, const Region& wanted);
  Interval rows_of(std::span<const Vertex> contour, std::size_t index, Interval polygon_rows,
                   Fixed lowest) const;
  Edge make_edge(const Vertex& from, const Vertex& to, Interval rows) const;
  void order_unsorted(const Entry& entry, int y, std::vector<Crossing>& crossings) const;

  const EdgeSwitches& switches_;
  bool lines_;  // the program draws its edges as lines
  Fixed slack_;
  Sampling sampling_;
  std::vector<Entry> entries_;
  std::vector<Edge> edges_;
};

}  // namespace pgon::textbook
