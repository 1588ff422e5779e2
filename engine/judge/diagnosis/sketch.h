#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/judge/compare/comparison.h"

namespace pgon {

// A quick, rough measure of how far the answer is from a program's picture, taken in a few windows.
// It only ranks candidates; a Trial decides. One serves one thread.
class Sketch {
 public:
  static constexpr int kWindowWidth = 160;

  // The windows lie around some of the `spots`, where the program `parent` is wrong, and hold about
  // `rows` rows in all. With `share_left`, a program is given up as soon as its first rows cost
  // more than that share of the parent's.
  Sketch(const Trial& trial, const Switches& parent, std::span<const Spot> spots, int rows,
         std::optional<double> share_left = {});

  struct Cost {
    int value = 0;      // above the bound, it may stand for any other that is above it
    double effort = 0;  // of what was drawn for it; see Model::effort
  };

  int parent_cost() const { return parent_cost_; }
  Cost cost(const Switches& switches, int bound);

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

  const Trial& trial_;
  Switches parent_;
  std::vector<Region> windows_;
  std::vector<Strip> strips_;  // the parent's picture
  std::vector<Nearness> doubts_;
  int parent_cost_ = 0;
  std::size_t first_rows_ = 0;
  int first_rows_bound_ = 0;
};

}  // namespace pgon
