#include "api/grading/reports/feedback.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "api/formats/escape.h"

namespace pgon {
namespace {

constexpr std::size_t kMostCauses = 4;

std::string case_line(const CaseResult& result, Audience audience) {
  return fmt::format("  {:<13}{}  {}/{}{}\n",
                     is_shown(result, audience) ? status_name(result.status) : "hidden",
                     printable_line(result.of->name), result.points, result.of->rules.points,
                     result.of->rules.extra_credit ? " (extra credit)" : "");
}

// The commonest first, as "flipped-y (12 cases), ...".
std::string ranked_counts(const std::map<std::string_view, int>& counts) {
  std::vector<std::pair<std::string_view, int>> ranked(counts.begin(), counts.end());
  std::ranges::sort(ranked, {},
                    [](const auto& entry) { return std::pair(-entry.second, entry.first); });
  ranked.resize(std::min(ranked.size(), kMostCauses));
  std::string text;
  for (const auto& [name, count] : ranked) {
    text += fmt::format("{}{} ({} case{})", text.empty() ? "" : ", ", name, count,
                        count == 1 ? "" : "s");
  }
  return text;
}

std::map<std::string_view, int> cause_counts(const SubmissionResult& submission) {
  std::map<std::string_view, int> counts;
  for (const CaseResult& result : submission.cases) {
    if (result.of->hidden()) continue;
    for (const std::string_view cause : result.causes) ++counts[cause];
  }
  return counts;
}

}  // namespace

std::string Room::fit(std::string_view prose) const {
  return text == 0 ? "" : printable(shortened(prose, text));
}

std::string Room::take_picture(const CaseResult& result) {
  const std::size_t size = result.picture.size() * 4 / 3;
  if (size == 0 || size > pictures) return {};
  pictures -= size;
  return png_data_url(result.picture);
}

std::string write_within(std::size_t limit, const std::function<std::string(Room)>& write) {
  for (Room room{.pictures = limit * 3 / 4};; room = {room.text / 2, room.pictures * 2 / 3}) {
    if (room.text == 0) room.pictures = 0;
    std::string report = write(room);
    if (report.size() <= limit || room.text == 0) return report;
  }
}

std::string explanation(const CaseResult& result, const Room& room) {
  const std::string& hint = result.of->rules.hint;
  const bool judged_or_ran = result.status != Status::build_failed;
  std::string text = result.passed() ? "" : indented(result.verdict_text, "");
  text += indented(result.message, "");
  if (!result.passed() && judged_or_ran && !hint.empty()) text += indented("Hint: " + hint, "");
  return room.fit(text);
}

std::string feedback(const CaseResult& result, const Room& room) {
  const std::string log = result.passed() ? "" : indented(room.fit(result.log), "| ");
  return explanation(result, room) + (log.empty() ? "" : "stderr:\n" + log);
}

std::string build_feedback(const SubmissionResult& submission, const Room& room) {
  const std::string log = indented(room.fit(submission.build_log), "| ");
  if (!submission.build_failure.empty()) return printable(submission.build_failure) + '\n' + log;
  return log.empty() ? "" : "The build printed:\n" + log;
}

std::string likely_causes(const SubmissionResult& submission) {
  return ranked_counts(cause_counts(submission));
}

std::string troubles(const SubmissionResult& submission) {
  if (!submission.build_failure.empty()) return std::string(status_name(Status::build_failed));
  std::map<std::string_view, int> counts = cause_counts(submission);
  for (const CaseResult& result : submission.cases) {
    if (!result.answered()) ++counts[status_name(result.status)];
  }
  return ranked_counts(counts);
}

std::string submission_text(const SubmissionResult& submission, Audience audience,
                            const Room& room) {
  std::string text = fmt::format("{}: {}/{}\n", printable_line(submission.name), submission.score,
                                 submission.max_score);
  const bool built = submission.build_failure.empty();
  if (!built || audience == Audience::student) {
    text += indented(build_feedback(submission, room), "  ");
  }
  if (const std::string causes = likely_causes(submission); !causes.empty()) {
    text += fmt::format("  Likely causes: {}\n", causes);
  }
  if (!built) return text;
  for (const CaseResult& result : submission.cases) {
    text += case_line(result, audience);
    if (is_shown(result, audience)) text += indented(feedback(result, room), "      ");
  }
  return text;
}

std::string feedback_html(const CaseResult& result, Room& room) {
  std::string html;
  if (const std::string text = feedback(result, room); !text.empty()) {
    html = fmt::format(R"(<pre style="white-space:pre-wrap">{}</pre>)", markup_text(text));
  }
  if (const std::string url = room.take_picture(result); !url.empty()) {
    html += fmt::format(
        R"(<img alt="Expected, actual and difference" style="max-width:100%" src="{}">)", url);
  }
  return html;
}

}  // namespace pgon
