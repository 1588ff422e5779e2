#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/core/job.h"
#include "engine/judge/reference.h"
#include "engine/judge/verdict.h"

namespace pgon {

// The pixels that are judged, if the answer is a picture enlarged as `scale` says: those at the
// middle of each cell.
std::optional<Image> reduced_answer(const Reference& reference, const Answer& answer);

enum class Diagnose : bool { no, yes };

// Judges under the convention that suits the answer best.
Verdict judge(const Reference& reference, const Answer& answer, Job& job,
              Diagnose diagnose = Diagnose::yes);

// One program's answer to one case of a suite.
struct Attempt {
  const Reference* reference;
  const Answer* answer;
  double points = 1;
  bool visible = true;  // a hidden case has no say in the diagnosis of the others
};

// A verdict for each attempt, all under the one convention that earns the most points. Of the
// causes that give the same picture in one case, those that the other cases refute are dropped.
std::vector<Verdict> judge_together(std::span<const Attempt> attempts, Job& job);

}  // namespace pgon
