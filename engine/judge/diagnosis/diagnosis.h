#pragma once

#include <span>
#include <vector>

#include "engine/judge/compare/comparison.h"

namespace pgon {

// Mistakes that together account for an answer.
struct Hypothesis {
  // One that is not allowed.
  struct Part {
    Mistake mistake;
    double explains;
    Spot where;  // a pixel of the answer that it accounts for
  };

  Variant variant;  // with any allowed mistakes that it needs
  std::vector<Part> parts;
  double explained;  // the share of the wrong pixels; 1 only if all rows were checked
};

// The best explanation and those that are as good, or none if the best is not convincing. `failure`
// is the comparison of all rows under `accepted`, which is a subset of `allow`.
std::vector<Hypothesis> diagnose(Trial& trial, const Variant& accepted,
                                 std::span<const Mistake> allow, const Tally& failure);

}  // namespace pgon
