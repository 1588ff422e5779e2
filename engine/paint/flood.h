#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

#include "engine/core/buffer.h"
#include "engine/core/job.h"
#include "engine/scene/display_list.h"

namespace pgon {

// Finds connected pixels. It keeps two bits for each pixel of the canvas and spreads 64 of them at
// a time, without recursion. Rows are asked for as the flood reaches them, so a small fill is cheap
// on any canvas.
class Flood {
 public:
  // Must call `open_row` for the given row and any others around it that are not open yet, and
  // return them all.
  using Loader = std::function<Interval(int row)>;

  Flood(int width, int height, const Job& job);

  // Lets the flood into the pixels that have this colour or, with `invert`, any other. The pixels
  // may be read up to 64 past their end.
  void open_row(int y, const Pixel* pixels, Pixel color, bool invert);

  // Spreads from a pixel of the canvas to its 4 or 8 neighbours, and returns the bounds reached.
  Box spread(int x, int y, int connectivity, const Loader& load);

  // Appends what was reached, in the form of SeedFill::region.
  BitRows store(const Box& bounds, std::vector<std::uint64_t>& bits) const;

 private:
  // Pixels that the flood has come to, in one word of one row.
  struct Front {
    int column, y;
    std::uint64_t bits;
  };

  // Each word is followed by the one below it, because long and narrow ways are the slow ones.
  std::size_t index(int column, int y) const { return column * stride_ + y; }
  bool is_open(const Front& front, const Loader& load);
  int follow_shaft(int column, int y, int way, std::uint64_t runs);
  void go_sideways(int column, Interval rows, std::uint64_t bit, const Loader& load);
  void step(Front front, bool diagonal, const Loader& load);

  const Job& job_;
  int width_;
  int height_;
  int columns_;  // of words
  std::size_t stride_;
  Buffer<std::uint64_t> open_, reached_;
  Interval loaded_{};
  Box bounds_{};
  std::vector<Front> upright_;  // these go first, which keeps both lists short
  std::deque<Front> sideways_;
};

}  // namespace pgon
