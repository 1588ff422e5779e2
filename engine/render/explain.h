#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/core/job.h"
#include "engine/render/probe.h"
#include "engine/scene/display_list.h"
#include "engine/scene/rational.h"

namespace pgon {

// How one item stands to a sample. Edges are numbered as in a Trace.
struct Finding {
  struct Crossing {
    std::uint32_t edge;
    Rational x;
    int direction;
    bool counted;
  };

  const Item* item;
  std::uint32_t face = 0;           // a polygon's place among those of its shape
  std::vector<Crossing> crossings;  // of a polygon with the sample's row, by x
  int count = 0;
  bool inside = false;  // before any pattern or trimming
  bool tie = false;     // the sample is exactly on the outline
  std::vector<std::uint32_t> tied_edges;
  std::optional<Fragment> fragment;  // if it covers the pixel
  double weight = 0;                 // the fragment's share of the pixel's colour
};

struct Explanation {
  Pixel color;  // as the renderer draws it
  // In drawing order. Of a large scene, only the items whose boxes are at the pixel.
  std::vector<Finding> findings;
  std::vector<std::uint32_t> front_to_back;  // the findings that have a fragment
  double background_weight;
};

// For a pixel of a list that is not antialiased.
Explanation explain_pixel(const DisplayList& list, int x, int y, Job& job);

}  // namespace pgon
