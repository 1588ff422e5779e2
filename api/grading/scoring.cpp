#include "api/grading/scoring.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace pgon {
namespace {

struct Deduction {
  double share = 1;
  std::vector<std::string> mistakes;
};

// The mildest reading of the failure in which listed mistakes explain all of it.
Deduction find_deduction(const SuiteConfig& config, const Verdict& verdict) {
  Deduction mildest;
  if (verdict.explained < 1) return mildest;
  for (const Variant& explanation : verdict.explanations) {
    Deduction deduction{0};
    for (const Mistake& mistake : explanation.mistakes()) {
      const auto listed = config.deductions.find(mistake);
      deduction.share += listed != config.deductions.end() ? listed->second : 1;
      deduction.mistakes.emplace_back(mistake.cause->name);
    }
    if (!explanation.empty() && deduction.share < mildest.share) mildest = std::move(deduction);
  }
  return mildest;
}

}  // namespace

void pay_case(const SuiteConfig& config, const Verdict& verdict, CaseResult& result) {
  const CaseRules& rules = result.of->rules;
  if (verdict.pass) {
    result.points = rules.points;
    return;
  }
  const Deduction deduction = find_deduction(config, verdict);
  const double by_score = rules.partial ? std::clamp(verdict.score, 0.0, 1.0) : 0;
  result.points = round_points(rules.points * std::max(by_score, 1 - deduction.share));
  if (1 - deduction.share > by_score) {
    result.message = fmt::format("{:.4g}% is deducted for {}.", 100 * deduction.share,
                                 fmt::join(deduction.mistakes, " and "));
  } else if (by_score > 0) {
    result.message = "This case pays for the share of pixels that are right.";
  }
}

void total_up(SubmissionResult& submission) {
  std::set<std::string> failed_groups;
  for (const CaseResult& result : submission.cases) {
    if (!result.passed()) failed_groups.insert(result.of->rules.group);
  }
  for (CaseResult& result : submission.cases) {
    const CaseRules& rules = result.of->rules;
    if (result.points > 0 && !rules.group.empty() && failed_groups.contains(rules.group)) {
      result.points = 0;
      result.message = fmt::format("The group {} pays only if all its cases pass.", rules.group);
    }
    submission.score += result.points;
    if (!rules.extra_credit) submission.max_score += rules.points;
  }
  submission.score = round_points(submission.score);
  submission.max_score = round_points(submission.max_score);
}

}  // namespace pgon
