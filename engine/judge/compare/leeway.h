#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "engine/judge/compare/matcher.h"
#include "engine/judge/nearness.h"
#include "engine/render/probe.h"

// Whether rounding can account for a pixel that differs.

namespace pgon {

// An edge that passes within the slack of a sample.
struct Doubt {
  EdgeKey edge;
  std::uint32_t layer;
  int change;   // to the layer's count, if the sample falls on the edge's other side
  bool tie;     // the edge is plain and the sample is exactly on it
  bool strict;  // the edge may not move here
};

// A shape that covers a sample or might, with the values that it may show there.
struct PixelLayer {
  enum class Rule : std::uint8_t { odd, nonzero, positive };

  Rule rule;
  int count;
  Color low{1, 1, 1, 1};
  Color high{0, 0, 0, 0};
  // Smaller is in front. For a painter, minus the position in the drawing order.
  double near = std::numeric_limits<double>::infinity();
  double far = -std::numeric_limits<double>::infinity();

  void include_color(const Color& color);
  void include_depth(double z);
  bool covers() const {
    return rule == Rule::odd ? (count & 1) != 0 : rule == Rule::nonzero ? count != 0 : count > 0;
  }
};

// All that bears on one pixel. Of layers at one depth, the earlier is normally in front.
struct Evidence {
  std::vector<PixelLayer> layers;
  std::vector<Doubt> doubts;
  double hidden_from;  // the depth of the nearest layer that is opaque and not in doubt

  void clear();
  // Doubts come before their layer.
  std::uint32_t next_layer() const { return std::uint32_t(layers.size()); }
  bool doubts_next_layer() const { return !doubts.empty() && doubts.back().layer == next_layer(); }
  void add(const PixelLayer& layer);
};

// Tries the colours that one pixel's evidence allows.
class Leeway {
 public:
  // Depths no farther apart than `depth_margin` may go either way.
  Leeway(const Matcher& matcher, const Color& background, double depth_margin)
      : matcher_(matcher), background_(background), depth_margin_(depth_margin) {}

  // A quick test: false only if no choice of sides and depths gives the colour.
  bool may_accept(const Evidence& evidence, Pixel actual) const;

  // The calls below are about this pixel. `strict` is sorted, and has the edges whose ties hold.
  void open(Evidence& evidence, std::span<const EdgeKey> strict);

  // With every edge and depth where it is.
  bool shows_unmoved(Pixel actual) { return shows(actual, false); }
  bool accepts(Pixel actual);
  // The edges whose ties fell wrong in a pixel that is accepted.
  std::vector<EdgeKey> wrong_ties(Pixel actual);
  // Those of the sorted edges with which the pixel has a tie whose side decides if it shows
  // `expected`.
  std::vector<EdgeKey> deciding_ties(std::span<const EdgeKey> edges, Pixel expected);

 private:
  // The doubts of one edge.
  struct Group {
    std::span<const Doubt> doubts;
    bool flipped = false;
  };
  struct Mix;

  void flip(Group& group);
  bool shows_flipped(Group& group, Pixel actual);
  bool try_every_flip(Pixel actual);
  bool try_large_fan(Pixel actual);
  bool shows(Pixel actual, bool reorder);
  bool blends_to(Pixel actual, std::size_t next, Mix mix);

  Matcher matcher_;
  Color background_;
  double depth_margin_;
  std::span<PixelLayer> layers_;
  std::vector<Group> groups_;  // those that may move
  std::vector<const PixelLayer*> by_depth_;
  std::vector<const PixelLayer*> stack_;
  int reorderings_left_ = 0;
};

}  // namespace pgon
