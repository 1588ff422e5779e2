#include "api/grading/stored_grading.h"

#include <algorithm>

#include "api/formats/text.h"
#include "api/grading/answer_key.h"
#include "api/grading/reports/reports.h"
#include "engine/core/error.h"

namespace pgon {
namespace {

constexpr std::string_view kHowToSend = "send one part for each case, as in -F star=@star.png";

std::vector<std::string> case_names(const std::vector<Input>& pictures) {
  if (pictures.empty() || pictures[0].role.empty()) reject("{}", kHowToSend);
  std::vector<std::string> names;
  for (const Input& picture : pictures) {
    if (std::ranges::count(names, picture.role) > 0) {
      reject("the case {} is given twice", quoted_text(picture.role));
    }
    names.push_back(picture.role);
  }
  return names;
}

}  // namespace

std::span<const OptionSpec> stored_grading_options() {
  using enum OptionType;
  static const std::vector<OptionSpec> specs = {
      {"report", choice, "json", "The report's format", report_names()},
      {"name", text, "submission", "What the report calls the submission"},
      {"check", boolean, "false", "Answer 409 unless every case passes"},
  };
  return specs;
}

Reply grade_stored(const Store& store, const std::string& suite_name, Access access,
                   std::vector<Input> pictures, const Options& options, Job& job) {
  const ReportFormat& format = report_format(options.text("report"));
  const Suite suite = store.open(suite_name, access, case_names(pictures));
  const AnswerKey key(suite, job);
  AnswerSheet sheet(key, options.text("name"), format.pictures, job);
  for (std::size_t i = 0; i < suite.cases.size(); ++i) {
    const auto picture = std::ranges::find(pictures, suite.cases[i].name, &Input::role);
    if (picture == pictures.end() || picture->bytes.empty()) {
      sheet.result().cases[i].message = "No picture was sent for this case.";
    } else {
      sheet.hand_in(i, std::move(picture->bytes));
    }
  }
  const Gradebook gradebook{&suite, {std::move(sheet).finish()}};
  Reply reply{format.content_type, format.write(gradebook)};
  job.limits().check_reply(std::ssize(reply.body));
  if (!gradebook.submissions[0].all_passed()) reply.outcome = Reply::Outcome::failed;
  return reply;
}

}  // namespace pgon
