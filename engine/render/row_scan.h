#pragma once

#include <memory>
#include <span>

#include "engine/render/probe.h"

namespace pgon {

// A run of pixels that an item paints, with its values at the first and just past the last.
struct ScannedRun {
  Interval columns;
  Varying first, past;

  Fragment fragment_at(int x) const {
    return first.toward(past, double(x - columns.begin) / columns.size()).fragment();
  }
};

// Asks the scanner itself what an item of any kind puts in one row. One serves one thread.
class RowScan {
 public:
  // `list` must outlive this.
  RowScan(const DisplayList& list, const Job& job);
  ~RowScan();

  // In any order, and valid until the next call. A line's may overlap.
  std::span<const ScannedRun> runs_of(const Item& item, int y);

 private:
  class Target;

  const DisplayList& list_;
  const Job& job_;
  std::unique_ptr<Target> target_;  // large, so made at first need
};

}  // namespace pgon
