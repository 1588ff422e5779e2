#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/judge/compare/comparison.h"

namespace pgon {

// A quick, rough measure of how far the answer is from a program's picture, taken in a few windows.
// It only ranks candidates; a Trial decides.
class Sketch {
 public:
  static constexpr int kWindowWidth = 160;

  // The windows lie around some of the `spots`, where the program `parent` is wrong, and hold about
  // `rows` rows in all.
  Sketch(Trial& trial, const Switches& parent, std::span<const Spot> spots, int rows);

  int parent_cost() const { return parent_cost_; }
  // Returns this share of the parent's cost. From now on a drawing counts as far above it as soon
  // as its first rows exceed their own share.
  int demand(double share);
  // Any value above `bound` may stand for a higher one.
  int cost(const Switches& switches, int bound);
  // What it has drawn since the last call, in the unit of Model::effort.
  double take_effort() { return std::exchange(effort_, 0); }

 private:
  // A row of a window, from its first column.
  struct Strip {
    int y;
    Interval columns;
    std::vector<Pixel> pixels;
    std::vector<Nearness> doubts;
  };

  void place_windows(std::span<const Spot> spots, int rows);
  Recipe recipe(const Switches& switches);
  // Calls `visit(y, columns, pixels, doubts)` for each row until it returns false.
  template <class Visit>
  void draw(const Recipe& recipe, const Visit& visit);
  int cost_of_row(const Recipe& recipe, Spot shift, int y, Interval columns, const Pixel* pixels,
                  const Nearness* doubts) const;

  Trial& trial_;
  Switches parent_;
  std::vector<Region> windows_;
  std::vector<Strip> strips_;  // the parent's picture
  std::vector<Nearness> doubts_;
  int parent_cost_ = 0;
  std::size_t first_rows_ = 0;  // none until `demand`
  int first_rows_bound_ = 0;
  double effort_ = 0;
};

}  // namespace pgon
