#pragma once

#include "api/grading/results.h"
#include "engine/judge/verdict.h"

// From verdicts to points.

namespace pgon {

// Sets the points of a judged case, and says so in its message where a wrong answer earns some.
void pay_case(const SuiteConfig& config, const Verdict& verdict, CaseResult& result);

// Applies groups, and sums the points.
void total_up(SubmissionResult& submission);

}  // namespace pgon
