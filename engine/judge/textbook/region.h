#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <unordered_map>
#include <vector>

#include "engine/judge/model.h"

namespace pgon {

namespace textbook {

// A pixel that runs off the side comes back at most this many rows away.
inline constexpr int kMaxWraps = 4;

Fixed snapped(Fixed value, Snap snap);
// Where a program with these switches takes a vertex to be.
FixedPoint moved(FixedPoint at, const Switches& switches, const DisplayList& list);

}  // namespace textbook

// A part of the canvas that is drawn, perhaps many times over with other switches. It keeps what
// lies near it, so that each drawing costs what the region holds and not what the scene does. One
// serves one thread.
class Region {
 public:
  struct Contents {
    std::vector<std::uint32_t> items;  // ascending
    // Long outlines, without the corners whose edges stay far above or below the region.
    std::unordered_map<std::uint32_t, std::vector<Corner>> outlines;
  };

  // `rows` ascend, and there is at least one.
  Region(const Model& model, std::vector<int> rows, Interval columns);

  std::span<const int> rows() const { return rows_; }
  Interval columns() const { return columns_; }
  bool meets(Interval rows) const {
    rows = intersect(rows, {rows_.front(), rows_.back() + 1});
    return !rows.empty() && before_[rows.end - rows_.front()] > before_[rows.begin - rows_.front()];
  }

  // All that may reach the region under these switches.
  const Contents& contents(const Switches& switches, Job& job);

 private:
  Contents gather(const Switches& large_moves, int row_margin, bool any_column, Job& job) const;
  std::vector<Corner> trim(std::span<const Corner> outline, const Switches& large_moves,
                           int margin) const;

  const Model& model_;
  std::vector<int> rows_;
  Interval columns_;
  std::vector<int> before_;  // from the first row on, how many rows come before each
  std::map<unsigned, Contents> contents_;
};

}  // namespace pgon
