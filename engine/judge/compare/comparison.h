#pragma once

#include <cstdint>
#include <limits>
#include <mutex>
#include <span>
#include <vector>

#include "engine/judge/compare/drawing.h"

namespace pgon {

struct Spot {
  int x, y;
};

// The outcome of comparing some rows.
struct Tally {
  PixelCounts pixels;
  bool identical = true;
  bool complete = true;     // false if it stopped at its limit, so that the counts are too low
  std::vector<Spot> spots;  // a wrong pixel, as drawn, of each row that has one, by ascending y
  std::vector<Mark> marks;  // if asked for and not all are right; by the answer's rows

  std::int64_t wrong() const { return pixels.wrong(); }
};

// An answer beside a model of its size. Threads may share it.
class Trial {
 public:
  static constexpr std::int64_t kNoLimit = std::numeric_limits<std::int64_t>::max();

  struct Scope {
    std::span<const int> rows;      // ascending; all if empty
    std::int64_t limit = kNoLimit;  // it may stop once more pixels than this are wrong
    bool marks = false;
    // Where a sample of a row's many differing pixels is all wrong, take the others to be so too.
    bool rough = false;
  };

  Trial(const Model& model, const Criteria& criteria, const Image& answer, Job& job, Match match)
      : model_(model), match_(match), criteria_(criteria), answer_(answer), job_(job) {}

  const Model& model() const { return model_; }
  const Image& answer() const { return answer_; }
  Job& job() const { return job_; }
  Match match() const { return match_; }
  // Another of the same answer.
  Trial with(Match match) const { return {model_, criteria_, answer_, job_, match}; }
  void set_match(Match match) { match_ = match; }

  // What the answer mostly shows where the model has its background.
  Pixel seen_background() const;
  Recipe recipe(const Switches& switches) const;
  // False if a program with these switches cannot have drawn the answer, or the model cannot.
  bool admits(const Switches& switches) const;
  Matcher matcher(const Recipe& recipe) const {
    return {criteria_.tolerance, criteria_.coverage_only, as_compared(recipe.background)};
  }

  Tally compare(const Recipe& recipe, const Scope& scope) const;

 private:
  const Model& model_;
  Match match_;
  const Criteria& criteria_;
  const Image& answer_;
  Job& job_;
  mutable std::once_flag background_seen_;
  mutable Pixel seen_background_ = 0;
};

}  // namespace pgon
