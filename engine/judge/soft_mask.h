#pragma once

#include <cstdint>
#include <vector>

#include "engine/core/job.h"
#include "engine/scene/display_list.h"

namespace pgon {

// Lines, curves and the seed fills that they bound have many right pictures, about a pixel apart.
inline bool is_soft(const Item& item) {
  return item.kind != ItemKind::polygon || item.curved;
}

// The pixels near the soft items of a list without antialiasing.
class SoftMask {
 public:
  SoftMask(const DisplayList& list, Job& job);

  // False outside the canvas.
  bool contains(int x, int y) const {
    return columns_.contains(x) && rows_.contains(y) &&
           marks_[std::size_t(y) * columns_.end + x] != 0;
  }

 private:
  void mark(int y, Interval columns);
  void mark_edge(const DisplayList& list, FixedPoint a, FixedPoint b);
  void mark_ellipse(const DisplayList& list, const Item& item);

  Interval columns_, rows_;
  std::vector<std::uint8_t> marks_;
};

}  // namespace pgon
