// The plain reports for teachers.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "api/formats/escape.h"
#include "api/formats/json_text.h"
#include "api/grading/reports/feedback.h"
#include "api/grading/reports/reports.h"

namespace pgon {
namespace {

using Json = nlohmann::ordered_json;

// A terminal gets less of a log than a file that is read on demand.
constexpr std::size_t kTerminalText = 2048;

Json case_json(const CaseResult& result, const SubmissionResult& submission) {
  const CaseRules& rules = result.of->rules;
  Json json = {{"name", result.of->name},
               {"status", status_name(result.status)},
               {"points", json_number(result.points)},
               {"max_points", json_number(rules.points)},
               {"hidden", result.of->hidden()}};
  if (rules.extra_credit) json["extra_credit"] = true;
  if (!rules.group.empty()) json["group"] = rules.group;
  if (!result.message.empty()) json["message"] = result.message;
  if (!result.passed() && !rules.hint.empty()) json["hint"] = rules.hint;
  if (result.status == Status::build_failed && !result.of->hidden()) {
    json["build_output"] = submission.build_log;
  }
  if (!result.log.empty()) json["stderr"] = result.log;
  if (result.signal) json["signal"] = *result.signal;
  if (result.exit_code) json["exit_code"] = *result.exit_code;
  if (!result.verdict_json.empty()) {
    json[rules.audit ? "audit" : "diff"] = Json::parse(result.verdict_json);
  }
  return json;
}

}  // namespace

std::string class_table(const Gradebook& gradebook) {
  std::string text;
  for (const SubmissionResult& submission : gradebook.submissions) {
    const std::string note = troubles(submission);
    text += fmt::format("{:>8}/{}  {}{}\n", submission.score, submission.max_score,
                        printable_line(submission.name), note.empty() ? "" : ": " + note);
  }
  return text;
}

std::string text_report(const Gradebook& gradebook) {
  std::string text;
  for (const SubmissionResult& submission : gradebook.submissions) {
    if (!text.empty()) text += '\n';
    text += submission_text(submission, Audience::teacher, {.text = kTerminalText});
  }
  return gradebook.submissions.size() > 1 ? text + '\n' + class_table(gradebook) : text;
}

std::string json_report(const Gradebook& gradebook) {
  Json submissions = Json::array();
  for (const SubmissionResult& submission : gradebook.submissions) {
    Json cases = Json::array();
    for (const CaseResult& result : submission.cases)
      cases.push_back(case_json(result, submission));
    submissions.push_back({{"name", submission.name},
                           {"score", json_number(submission.score)},
                           {"max_score", json_number(submission.max_score)},
                           {"build_output", submission.build_log},
                           {"cases", std::move(cases)}});
  }
  return json_document({{"suite", gradebook.suite->name}, {"submissions", std::move(submissions)}});
}

std::string csv_report(const Gradebook& gradebook) {
  std::string csv = "name,score,max_score";
  for (const Case& entry : gradebook.suite->cases) csv += ',' + csv_cell(entry.name);
  csv += '\n';
  for (const SubmissionResult& submission : gradebook.submissions) {
    csv +=
        fmt::format("{},{},{}", csv_cell(submission.name), submission.score, submission.max_score);
    for (const CaseResult& result : submission.cases) csv += fmt::format(",{}", result.points);
    csv += '\n';
  }
  return csv;
}

}  // namespace pgon
