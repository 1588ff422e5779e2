#include "api/grading/suite_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <nlohmann/json.hpp>

#include "api/formats/escape.h"
#include "api/formats/json_text.h"
#include "api/formats/text.h"
#include "api/grading/new_suite.h"
#include "api/grading/reports/feedback.h"
#include "engine/core/error.h"

namespace pgon {
namespace {

using Json = nlohmann::ordered_json;

// Against a picture, the mistakes that need polygons cannot be drawn.
std::optional<Answer> answer_with(const Mistake& mistake, const Reference& reference, Job& job) {
  try {
    return Answer{reference.draw(Variant(mistake), job), true};
  } catch (const Error& error) {
    if (error.fault != Fault::invalid) throw;
    return std::nullopt;
  }
}

// What each case's mistaken answers are drawn from: its reference or, where that is a picture, the
// case itself, if it is a scene whose right picture passes.
class Sources {
 public:
  Sources(const AnswerKey& key, Job& job) {
    for (std::size_t i = 0; i < key.suite().cases.size(); ++i) {
      const Reference& reference = key.reference(i).reference();
      const Reference* scene =
          reference.list() == nullptr ? as_scene(key.suite().cases[i], job) : nullptr;
      const bool agrees = scene != nullptr &&
                          judge(reference, {scene->draw({}, job), true}, job, Diagnose::no).pass;
      references_.push_back(agrees ? scene : &reference);
    }
  }

  const Reference& operator[](std::size_t index) const { return *references_[index]; }

 private:
  // Null for a course's own format.
  const Reference* as_scene(const Case& entry, Job& job) {
    Input& input = inputs_.emplace_back(Input{"scene", entry.input.name, entry.input.bytes});
    try {
      utf16_to_utf8(input.bytes);
      return &scenes_.emplace_back(input, Options(judging_options(), entry.rules.options), job)
                  .reference();
    } catch (const Error& error) {
      if (error.fault == Fault::internal) throw;
      return nullptr;
    }
  }

  std::deque<Input> inputs_;
  std::deque<ReferenceInput> scenes_;
  std::vector<const Reference*> references_;
};

bool is_caught(const Mistake& mistake, const AnswerKey& key, const Sources& sources, Job& job) {
  std::deque<Answer> answers;
  std::vector<Attempt> attempts;
  for (std::size_t i = 0; i < key.suite().cases.size(); ++i) {
    if (key.suite().cases[i].rules.audit) continue;
    const Reference& reference = key.reference(i).reference();
    std::optional<Answer> answer = answer_with(mistake, sources[i], job);
    if (!answer) continue;
    if (!judge(reference, *answer, job, Diagnose::no).pass) return true;
    if (reference.conventions().size() == 1) continue;
    attempts.push_back({&reference, &answers.emplace_back(std::move(*answer))});
  }
  // Each case passes alone, but perhaps not all under one convention.
  return !std::ranges::all_of(judge_together(attempts, job), &Verdict::pass);
}

// The names of a cause's forms that are missed.
std::vector<std::string> missed_forms(const SuiteCheck& check, const Cause& cause) {
  std::vector<std::string> names;
  for (const Mistake& mistake : check.tried.missed) {
    if (mistake.cause == &cause) names.push_back(mistake.name());
  }
  return names;
}

std::int64_t needed_max_wrong(const Gradebook& solutions, std::size_t index) {
  std::int64_t most = 0;
  for (const SubmissionResult& solution : solutions.submissions) {
    most = std::max(most, solution.cases[index].wrong_pixels);
  }
  return most;
}

std::vector<std::string> lacking_answers(const Gradebook& solutions) {
  std::vector<std::string> lines;
  for (const SubmissionResult& solution : solutions.submissions) {
    if (!solution.build_failure.empty()) {
      lines.push_back(printable_line(solution.name) + ": " + build_feedback(solution, {}));
      continue;
    }
    for (const CaseResult& result : solution.cases) {
      if (result.answered()) continue;
      lines.push_back(printable_line(
          fmt::format("{} on {}: {}", solution.name, result.of->name, result.message)));
    }
  }
  return lines;
}

std::string wrapped(const std::vector<std::string>& names) {
  constexpr std::size_t kColumns = 78;
  std::string text;
  std::string line = " ";
  for (const std::string& name : names) {
    if (line.size() + name.size() > kColumns) text += std::exchange(line, " ") + '\n';
    line += ' ' + name;
  }
  return text + line + '\n';
}

std::string mistakes_text(const SuiteCheck& check) {
  std::vector<std::string> caught;
  std::map<Topic, std::vector<std::string>> missed;
  for (const Cause& cause : catalogue()) {
    std::vector<std::string> forms = missed_forms(check, cause);
    if (forms.size() == cause.forms.size()) forms = {std::string(cause.name)};
    if (forms.empty()) caught.emplace_back(cause.name);
    for (std::string& form : forms) missed[cause.topic].push_back(std::move(form));
  }
  std::string text = fmt::format("Caught, {} of {} mistakes:\n{}", caught.size(),
                                 catalogue().size(), wrapped(caught));
  for (const auto& [topic, names] : missed) {
    text += fmt::format("Missed, of the topic {}:\n{}", topic_name(topic), wrapped(names));
  }
  if (check.tried.pictures > 0) {
    text += fmt::format(
        "Cases with no scene: {}. Only mistakes in a whole picture can be tried on those, so they\n"
        "may catch more than this says; a scene in expected/ would tell.\n",
        check.tried.pictures);
  }
  return text;
}

}  // namespace

Catch try_mistakes(const AnswerKey& key, Job& job) {
  const Sources sources(key, job);
  const std::span<const Mistake> all = all_mistakes();
  std::vector<char> caught(all.size());
  job.parallel_for(int(all.size()), [&](int i, int /*slot*/) {
    caught[i] = char(is_caught(all[i], key, sources, job));
  });
  Catch result;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (caught[i] == 0) result.missed.push_back(all[i]);
  }
  for (std::size_t i = 0; i < key.suite().cases.size(); ++i) {
    result.pictures += int(sources[i].list() == nullptr);
  }
  return result;
}

bool SuiteCheck::answered() const {
  return lacking_answers(solutions).empty();
}

std::string SuiteCheck::text() const {
  const std::vector<Case>& cases = solutions.suite->cases;
  std::string text = fmt::format("{} is valid. Cases: {}, of which hidden: {}.\n{}",
                                 printable_line(solutions.suite->name), cases.size(),
                                 std::ranges::count_if(cases, &Case::hidden), mistakes_text(*this));
  if (solutions.submissions.empty()) return text;
  text += "The smallest max_wrong that passes the solutions:\n";
  for (std::size_t i = 0; i < cases.size(); ++i) {
    text +=
        fmt::format("{:>8}  {}\n", needed_max_wrong(solutions, i), printable_line(cases[i].name));
  }
  for (const std::string& line : lacking_answers(solutions))
    text += "No answer from " + line + '\n';
  return text;
}

std::string SuiteCheck::json() const {
  Json reply = {
      {"caught", Json::array()}, {"missed", Json::array()}, {"missed_forms", Json::array()}};
  for (const Cause& cause : catalogue()) {
    reply[missed_forms(*this, cause).empty() ? "caught" : "missed"].push_back(cause.name);
  }
  for (const Mistake& mistake : tried.missed) reply["missed_forms"].push_back(mistake.name());
  if (solutions.submissions.empty()) return json_document(reply);
  for (std::size_t i = 0; i < solutions.suite->cases.size(); ++i) {
    reply["max_wrong"][solutions.suite->cases[i].name] = needed_max_wrong(solutions, i);
  }
  reply["unanswered"] = lacking_answers(solutions);
  return json_document(reply);
}

}  // namespace pgon
