// The reports that students see. Each asks `hidden()` before it says anything about a case.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "api/formats/escape.h"
#include "api/formats/json_text.h"
#include "api/grading/reports/feedback.h"
#include "api/grading/reports/reports.h"

namespace pgon {
namespace {

using Json = nlohmann::ordered_json;

Json counted_points(const CaseResult& result) {
  return json_number(result.of->rules.extra_credit ? 0 : result.of->rules.points);
}

std::string causes_sentence(const SubmissionResult& submission) {
  const std::string causes = likely_causes(submission);
  return causes.empty() ? "" : fmt::format("Likely causes: {}.\n", causes);
}

Json gradescope_test(const CaseResult& result, std::size_t number, Room& room) {
  constexpr std::array kVisibilities = {"visible", "hidden", "after_due_date", "after_published"};
  Json test = {{"name", printable_line(result.of->name)},
               {"number", std::to_string(number)},
               {"score", json_number(result.points)},
               {"max_score", counted_points(result)},
               {"visibility", kVisibilities[std::size_t(result.of->rules.hidden)]}};
  if (result.of->hidden()) return test;
  test["status"] = result.passed() ? "passed" : "failed";
  test["output"] = feedback_html(result, room);
  test["output_format"] = "html";
  return test;
}

Json prairielearn_test(const CaseResult& result, Room& room) {
  Json test = {{"name", printable_line(result.of->name)},
               {"points", json_number(result.points)},
               {"max_points", counted_points(result)}};
  if (result.of->hidden()) return test;
  test["description"] = status_name(result.status);
  test["message"] = explanation(result, room);
  test["output"] = result.passed() ? "" : room.fit(result.log);
  if (const std::string url = room.take_picture(result); !url.empty()) {
    test["images"] = Json::array({{{"label", "Expected, actual and difference"}, {"url", url}}});
  }
  return test;
}

// A hidden case fails when it loses points, since its status is not the student's to know.
bool fails_in_junit(const CaseResult& result) {
  return result.of->hidden() ? result.points < result.of->rules.points : !result.passed();
}

std::string junit_case(const CaseResult& result, const std::string& submission_name) {
  std::string xml = fmt::format(R"(    <testcase classname="{}" name="{}">)"
                                R"(<properties><property name="points" value="{}"/>)"
                                R"(<property name="max_points" value="{}"/></properties>)",
                                submission_name, markup_line(result.of->name), result.points,
                                result.of->rules.points);
  const std::string points = fmt::format("{} of {} points", result.points, result.of->rules.points);
  if (fails_in_junit(result)) {
    xml += result.of->hidden()
               ? fmt::format(R"(<failure message="{}"/>)", points)
               : fmt::format(R"(<failure type="{0}" message="{0}, {1}">{2}</failure>)",
                             status_name(result.status), points, markup_text(feedback(result, {})));
  }
  return xml + "</testcase>\n";
}

}  // namespace

std::string gradescope_report(const Gradebook& gradebook) {
  const SubmissionResult& submission = gradebook.submissions.at(0);
  return write_within(kGradescopeBytes, [&](Room room) {
    Json tests = Json::array();
    for (const CaseResult& result : submission.cases) {
      tests.push_back(gradescope_test(result, tests.size() + 1, room));
    }
    return json_document(
        {{"score", json_number(submission.score)},
         {"execution_time", std::ceil(submission.seconds)},
         {"output", causes_sentence(submission) + build_feedback(submission, room)},
         {"output_format", "text"},
         {"tests", std::move(tests)}});
  });
}

std::string prairielearn_report(const Gradebook& gradebook) {
  const SubmissionResult& submission = gradebook.submissions.at(0);
  const bool built = submission.build_failure.empty();
  const double share = submission.max_score > 0 ? submission.score / submission.max_score
                                                : double(submission.all_passed());
  return write_within(kPrairieLearnBytes, [&](Room room) {
    Json tests = Json::array();
    for (const CaseResult& result : submission.cases) {
      tests.push_back(prairielearn_test(result, room));
    }
    return json_document(
        {{"gradable", built},
         {"score", std::min(share, 1.0)},
         {"message", built ? causes_sentence(submission) : printable(submission.build_failure)},
         {"output", room.fit(submission.build_log)},
         {"tests", std::move(tests)}});
  });
}

std::string autolab_report(const Gradebook& gradebook) {
  const SubmissionResult& submission = gradebook.submissions.at(0);
  return write_within(kAutolabBytes, [&](const Room& room) {
    return submission_text(submission, Audience::student, room) +
           fmt::format("{{\"scores\": {{\"Correctness\": {}}}}}\n", submission.score);
  });
}

std::string junit_report(const Gradebook& gradebook) {
  std::string xml =
      fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"{}\">\n",
                  markup_line(gradebook.suite->name));
  for (const SubmissionResult& submission : gradebook.submissions) {
    const std::string name = markup_line(submission.name);
    xml += fmt::format(
        "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"0\" time=\"{:.3f}\">\n",
        name, submission.cases.size(), std::ranges::count_if(submission.cases, fails_in_junit),
        submission.seconds);
    for (const CaseResult& result : submission.cases) xml += junit_case(result, name);
    xml += fmt::format("    <system-out>{}</system-out>\n  </testsuite>\n",
                       markup_text(build_feedback(submission, {})));
  }
  return xml + "</testsuites>\n";
}

}  // namespace pgon
