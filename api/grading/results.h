#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/grading/suite.h"

// What grading found. Names and logs are as the students made them; each report escapes them.

namespace pgon {

enum class Status { passed, wrong, crashed, timeout, no_output, unreadable, build_failed };

std::string_view status_name(Status status);

// What the reports have room for, so that no picture is drawn or kept in vain.
struct PictureBudget {
  std::size_t bytes = 0;  // of PNG, shared evenly by the submissions
  bool hidden_cases = false;
};

struct CaseResult {
  const Case* of;
  Status status = Status::no_output;
  double points = 0;
  std::string message;  // why the case has its status and its points
  std::string log;      // the run's stderr
  std::optional<int> signal;
  std::optional<int> exit_code;

  // Set once an answer has been judged.
  std::string verdict_json;  // the reply of `diff`, or of `audit`
  std::string verdict_text;
  std::int64_t wrong_pixels = 0;
  std::vector<std::string_view> causes;
  std::string picture;  // a PNG, for a wrong answer if a report wants one

  bool passed() const { return status == Status::passed; }
  bool answered() const { return passed() || status == Status::wrong; }
};

struct SubmissionResult {
  std::string name;
  double score = 0;
  double max_score = 0;
  double seconds = 0;
  std::string build_failure;  // empty unless the build failed
  std::string build_log;
  std::vector<CaseResult> cases;  // in the suite's order

  // Extra credit aside.
  bool all_passed() const;
};

// The suite must outlive it.
struct Gradebook {
  const Suite* suite;
  std::vector<SubmissionResult> submissions;
};

}  // namespace pgon
