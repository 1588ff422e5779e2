#pragma once

#include <functional>
#include <string>

#include "api/grading/results.h"

// What reports say, whatever their format. The text is printable, but is not yet markup.

namespace pgon {

// How much a report may still spend.
struct Room {
  std::size_t text = 16 << 10;  // bytes for each log or verdict
  std::size_t pictures = 0;     // bytes for all that are yet to come

  std::string fit(std::string_view prose) const;
  // The data URL of the case's picture; empty if it has none or there is no room.
  std::string take_picture(const CaseResult& result);
};

// Calls `write` with less and less room until the report fits in `limit` bytes.
std::string write_within(std::size_t limit, const std::function<std::string(Room)>& write);

// Why a case has its status and points, and its hint if it failed.
std::string explanation(const CaseResult& result, const Room& room);
// That, and a failed run's stderr.
std::string feedback(const CaseResult& result, const Room& room);

// The build's failure, if it failed, and what it printed.
std::string build_feedback(const SubmissionResult& submission, const Room& room);

enum class Audience : bool { student, teacher };

// Whether this audience gets more of the case than its name and points.
inline bool is_shown(const CaseResult& result, Audience audience) {
  return audience == Audience::teacher || !result.of->hidden();
}

// The causes that the most visible cases show, as "flipped-y (12 cases), ..."; or nothing.
std::string likely_causes(const SubmissionResult& submission);
// For teachers: those, and the statuses of the cases that have no answer.
std::string troubles(const SubmissionResult& submission);

// A submission's score, build and cases as plain text.
std::string submission_text(const SubmissionResult& submission, Audience audience,
                            const Room& room);

// A case as HTML that needs no style sheet.
std::string feedback_html(const CaseResult& result, Room& room);

}  // namespace pgon
