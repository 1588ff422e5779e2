// One page for a whole class, which needs no other file and runs no script.

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "api/formats/escape.h"
#include "api/grading/assets.h"
#include "api/grading/reports/feedback.h"
#include "api/grading/reports/reports.h"

namespace pgon {
namespace {

std::string overview_row(const SubmissionResult& submission, std::size_t number) {
  std::string marks;
  for (const CaseResult& result : submission.cases) {
    marks += fmt::format(R"(<i class="{0}" title="{1}: {0}"></i>)", status_name(result.status),
                         markup_line(result.of->name));
  }
  return fmt::format(
      "<tr><th><a href=\"#s{}\">{}</a></th><td class=\"number\">{} / {}</td>"
      "<td class=\"marks\">{}</td><td>{}</td></tr>\n",
      number, markup_line(submission.name), submission.score, submission.max_score, marks,
      troubles(submission));
}

std::string case_rows(const Gradebook& gradebook) {
  std::string rows;
  for (std::size_t i = 0; i < gradebook.suite->cases.size(); ++i) {
    const Case& entry = gradebook.suite->cases[i];
    const auto passes = std::ranges::count_if(gradebook.submissions, [&](const auto& submission) {
      return submission.cases[i].passed();
    });
    rows += fmt::format(
        "<tr><th>{0}{1}</th><td class=\"number\">{2}</td><td class=\"number\">{3} of {4}</td>"
        "<td><meter value=\"{3}\" max=\"{4}\"></meter></td></tr>\n",
        markup_line(entry.name), entry.hidden() ? " <small>hidden</small>" : "", entry.rules.points,
        passes, gradebook.submissions.size());
  }
  return rows;
}

std::string section(const SubmissionResult& submission, std::size_t number) {
  Room room{.pictures = std::numeric_limits<std::size_t>::max()};
  std::string html =
      fmt::format("<section id=\"s{}\"><h2>{} <small>{} / {}</small></h2>\n", number,
                  markup_line(submission.name), submission.score, submission.max_score);
  const bool built = submission.build_failure.empty();
  if (const std::string build = build_feedback(submission, room); !build.empty()) {
    html += fmt::format("<details{}><summary>build</summary><pre>{}</pre></details>\n",
                        built ? "" : " open", markup_text(build));
  }
  bool first = true;
  for (const CaseResult& result : submission.cases) {
    const std::string body = built ? feedback_html(result, room) : "";
    if (body.empty()) continue;
    html += fmt::format(
        "<details{0}><summary><i class=\"{1}\"></i> {2} <small>{1}, {3} / {4}</small></summary>"
        "{5}</details>\n",
        std::exchange(first, false) ? " open" : "", status_name(result.status),
        markup_line(result.of->name), result.points, result.of->rules.points, body);
  }
  return html + (built && first ? "<p>Every case passed.</p>" : "") + "</section>\n";
}

}  // namespace

std::string html_report(const Gradebook& gradebook) {
  std::string rows;
  std::string sections;
  for (std::size_t i = 0; i < gradebook.submissions.size(); ++i) {
    rows += overview_row(gradebook.submissions[i], i + 1);
    sections += section(gradebook.submissions[i], i + 1);
  }
  return fmt::format(fmt::runtime(asset("report.html")),
                     fmt::arg("suite", markup_line(gradebook.suite->name)),
                     fmt::arg("style", asset("report.css")), fmt::arg("submissions", rows),
                     fmt::arg("cases", case_rows(gradebook)), fmt::arg("sections", sections));
}

}  // namespace pgon
