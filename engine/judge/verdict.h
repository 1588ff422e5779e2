#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/judge/mistakes.h"
#include "engine/scene/image.h"
#include "engine/scene/settings.h"

namespace pgon {

enum class Match : std::uint8_t { valid, pixel, neighbors };

// What counts as right.
struct Criteria {
  Match match = Match::valid;
  int tolerance = 1;            // levels that a channel may be off
  std::optional<double> slack;  // in pixels; if absent it follows from the canvas
  bool coverage_only = false;
  // Meeting either is a pass. With neither, no pixel may be wrong.
  std::optional<std::int64_t> max_wrong;
  std::optional<double> min_score;
  bool any_sample = false;
  bool any_ties = false;
  std::vector<Mistake> allow;  // every accepted form
  int scale = 1;               // of answers that are pictures
};

// The choices that the criteria leave to a program, which it must keep throughout.
struct Convention {
  std::optional<Sample> sample;  // set under `any_sample`
  std::optional<Ties> ties;      // set under `any_ties`
  Variant allowed;

  auto operator<=>(const Convention&) const = default;
};

// What a program drew, with rows by scene y and every fully transparent pixel zero.
struct Answer {
  Image image;
  bool plotted = false;  // it came as a plot list, so `scale` does not apply
  std::int64_t skipped_lines = 0;
};

struct PixelCounts {
  std::int64_t painted = 0;  // not excused, and not background in both pictures
  std::int64_t missing = 0;
  std::int64_t extra = 0;
  std::int64_t wrong_color = 0;
  std::int64_t excused = 0;  // accepted by leeway at an edge or in depth

  std::int64_t wrong() const { return missing + extra + wrong_color; }
  double score() const { return painted == 0 ? 1 : 1 - double(wrong()) / double(painted); }
};

// How one pixel was judged.
enum class Mark : std::uint8_t { right, excused, missing, extra, wrong_color };

struct WrongPixel {
  int x, y;
  std::optional<std::uint32_t> shape;  // the one that shows there or, failing that, a near one
  Pixel expected, actual;
};

// A mistake that the answer shows.
struct NamedCause {
  Mistake mistake;
  double explains;  // the share of the wrong pixels that it removes, less those that it adds
  std::string message;
  std::vector<const Cause*> same_picture;  // listed causes that this scene cannot tell from it
};

struct Verdict {
  bool pass = false;
  bool exact = false;
  double score = 0;
  int width = 0;  // of the reference
  int height = 0;
  PixelCounts pixels;
  std::vector<WrongPixel> first_wrong;
  Convention convention;
  std::optional<std::int64_t> skipped_lines;  // of a plot list
  std::string summary;

  std::vector<NamedCause> diagnosis;  // best first
  // Each of these accounts for the share `explained` of the wrong pixels; 1 is all of them. They
  // hold the mistakes of `diagnosis`, and leave out the allowed ones.
  std::vector<Variant> explanations;
  double explained = 0;

  // For the side-by-side picture. `marks` is empty if no pixel differs or the size is wrong.
  std::shared_ptr<const Image> expected;
  std::vector<Mark> marks;
};

}  // namespace pgon
