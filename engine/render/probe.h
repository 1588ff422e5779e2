#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "engine/core/job.h"
#include "engine/scan/bins.h"
#include "engine/scene/display_list.h"

// Asks a display list about single points, where the renderer draws whole rows.

namespace pgon {

// Twice x0 + travel * run / rise, made odd if that is not whole. So it compares with twice any
// grid coordinate as the exact value would. Needs rise > 0; far values are clamped.
Fixed doubled_crossing(Fixed x0, Fixed travel, Fixed run, Fixed rise);

// What an item has at one point.
struct Fragment {
  Color color;
  double z;
};

// The values that are linear in screen space.
struct Varying {
  double r, g, b, a;  // times inverse_w
  double inverse_w;
  double z;

  Varying() = default;
  Varying(const Color& color, double weight, double depth)
      : r(color.r * weight),
        g(color.g * weight),
        b(color.b * weight),
        a(color.a * weight),
        inverse_w(weight),
        z(depth) {}

  Varying toward(const Varying& other, double t) const {
    Varying mixed;
#pragma GCC unroll 6
    for (const auto member :
         {&Varying::r, &Varying::g, &Varying::b, &Varying::a, &Varying::inverse_w, &Varying::z}) {
      mixed.*member = this->*member + t * (other.*member - this->*member);
    }
    return mixed;
  }

  // Channels are clamped to 0..1.
  Fragment fragment() const {
    const double w = inverse_w > 0 ? 1 / inverse_w : 0;
    const auto channel = [w](double value) { return float(std::clamp(value * w, 0.0, 1.0)); };
    return {{channel(r), channel(g), channel(b), channel(a)}, z};
  }
};

Varying varying_at(const DisplayList& list, const Item& item, std::uint32_t vertex);

// An edge, by its vertices in the outline's order.
struct Side {
  std::uint32_t from, to;
};

// Finds the items and edges near a row. It never changes, so threads may share it.
class Probe {
 public:
  // Something is near a pixel when it comes within `margin` of its square, in x and in y. `list`
  // must outlive this.
  Probe(const DisplayList& list, Fixed margin, Job& job);

  const DisplayList& list() const { return list_; }
  // Of its vertices, whatever the canvas.
  const Extent& extent(std::uint32_t item) const { return extents_[item]; }
  // The pixels of the canvas that the item's extent is near. For a line or a seed fill, those
  // in or beside its bounds.
  const Box& reach(std::uint32_t item) const { return reaches_[item]; }

  // In the list's order.
  void items_near(int y, Buffer<std::uint32_t>& items) const;
  // In the outline's order.
  void sides_near(std::uint32_t item, int y, Buffer<Side>& sides) const;

 private:
  Interval pixels_near(Fixed low, Fixed high, int size) const;
  Bins bin_sides(std::uint32_t item) const;

  const DisplayList& list_;
  Fixed margin_;
  Buffer<Extent> extents_;
  Buffer<Box> reaches_;
  Bins item_bins_;
  std::unordered_map<std::uint32_t, Bins> side_bins_;  // of the items with long outlines
};

struct Crossing {
  Side side;
  Fixed doubled_x;  // see doubled_crossing
  int direction;    // +1 if the edge runs toward larger y, else -1
  int count;        // the sum of the directions up to and including this one
};

constexpr bool is_inside(FillRule rule, int count) {
  return rule == FillRule::even_odd ? (count & 1) != 0 : count != 0;
}

// A polygon cut along one horizontal line, under the list's ties.
class Section {
 public:
  // `sides` must hold every edge that crosses the height `y`.
  void cut(const DisplayList& list, const Item& item, std::span<const Side> sides, Fixed y);

  // Sorted by x.
  std::span<const Crossing> crossings() const { return crossings_; }
  // How many of them a sample at x counts.
  std::size_t passed(Fixed x) const;
  int count_at(Fixed x) const;
  bool covers(Fixed x) const { return is_inside(item_->fill_rule, count_at(x)); }
  // Needs covers(x).
  Fragment fragment_at(Fixed x) const;
  // Interpolated between two of the crossings, which lie on either side of x.
  Fragment fragment_between(const Crossing& left, const Crossing& right, Fixed x) const;

 private:
  Varying varying_of(const Crossing& crossing) const;

  const DisplayList* list_ = nullptr;
  const Item* item_ = nullptr;
  Fixed y_ = 0;
  std::vector<Crossing> crossings_;
};

}  // namespace pgon
