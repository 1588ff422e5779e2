#pragma once

#include <deque>
#include <vector>

#include "engine/judge/textbook/spans.h"

namespace pgon::textbook {

// Lines and ellipses, which a program with mistakes in its polygon filler still draws right. Only
// a shift, the order of shapes and the depth test bear on them.
class OtherItems {
 public:
  // `sampling` is the program's.
  OtherItems(const Model& model, const Switches& switches, const Sampling& sampling, Job& job)
      : model_(model),
        switches_(switches),
        sampling_(sampling),
        job_(job),
        scan_(*model.list(), job) {}

  // The polygons' runs in row y with theirs among them, in drawing order. Valid until the next
  // call.
  std::span<const Run> merged_with(std::span<const Run> polygons, int y);

 private:
  struct Stroke {
    ScannedRun scanned;
    Paint paint;
  };

  void add(const Item& item, ScannedRun scanned);

  const Model& model_;
  const Switches& switches_;
  Sampling sampling_;
  Job& job_;
  RowScan scan_;
  Buffer<std::uint32_t> items_;
  std::deque<Stroke> strokes_;  // runs point into them
  std::vector<Run> runs_;
};

}  // namespace pgon::textbook
