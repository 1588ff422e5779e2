#include "api/grading/results.h"

#include <algorithm>
#include <array>

namespace pgon {

std::string_view status_name(Status status) {
  constexpr std::array<std::string_view, 7> kNames = {
      "passed", "wrong", "crashed", "timeout", "no-output", "unreadable", "build-failed"};
  return kNames[std::size_t(status)];
}

bool SubmissionResult::all_passed() const {
  return std::ranges::all_of(cases, [](const CaseResult& result) {
    return result.passed() || result.of->rules.extra_credit;
  });
}

}  // namespace pgon
