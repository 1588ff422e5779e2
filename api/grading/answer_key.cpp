#include "api/grading/answer_key.h"

#include "api/formats/text.h"
#include "api/formats/verdict_writer.h"
#include "api/grading/scoring.h"
#include "api/operations/problem.h"
#include "engine/core/error.h"

namespace pgon {
namespace {

// The pixels of one submission that are kept, so that causes can be weighed across its cases.
constexpr std::int64_t kKeptPixels = 1 << 24;

// Whether the answer has a say in the convention that all cases share, and so must be kept anyway.
bool has_a_say(const Answer& answer, const Reference& reference) {
  const std::int64_t scale = reference.criteria().scale;
  return reference.conventions().size() > 1 &&
         std::ssize(answer.image.pixels) <= scale * scale * reference.width() * reference.height();
}

}  // namespace

AnswerKey::AnswerKey(const Suite& suite, Job& job) : suite_(suite) {
  for (const Case& entry : suite.cases) {
    try {
      references_.emplace_back(entry.reference, Options(judging_options(), entry.rules.options),
                               job);
      if (entry.rules.audit && references_.back().scene() == nullptr) {
        reject("a case with `audit` needs a scene, not a picture");
      }
    } catch (Error& error) {
      error.place.source = entry.reference.file_name;
      const bool own_format = error.place.source.ends_with("cases/" + entry.input.name) &&
                              !entry.input.name.ends_with(".pgon");
      if (!own_format) throw;
      throw Error(
          error.fault,
          fmt::format("{} (a case in your own format needs a picture in expected/)", error.what()),
          error.place);
    }
  }
}

AnswerSheet::AnswerSheet(const AnswerKey& key, std::string name, PictureBudget pictures, Job& job)
    : key_(key),
      pictures_(pictures),
      job_(job),
      result_{std::move(name)},
      answers_(key.suite().cases.size()) {
  for (const Case& entry : suite().cases) result_.cases.push_back({&entry});
}

bool AnswerSheet::hand_in(std::size_t index, std::string bytes) {
  CaseResult& result = result_.cases[index];
  const ReferenceInput& reference = key_.reference(index);
  Input actual{"actual", "", std::move(bytes)};
  try {
    utf16_to_utf8(actual.bytes);
    if (result.of->rules.audit) {
      const AuditReport report = audit_answer(*reference.scene(), &actual, job_);
      result.status = report.pass() ? Status::passed : Status::wrong;
      result.points = report.pass() ? result.of->rules.points : 0;
      result.verdict_json = audit_json(report);
      result.verdict_text = audit_text(report);
      return true;
    }
    answers_[index] = reference.read_answer(actual, job_);
  } catch (const Error& error) {
    job_.check();
    if (error.fault != Fault::invalid && error.fault != Fault::over_limit) throw;
    result.status = Status::unreadable;
    result.message = fmt::format("The answer cannot be read: {}.", detail(error));
    return false;
  }
  const Answer& answer = *answers_[index];
  const std::int64_t pixels = std::ssize(answer.image.pixels);
  if (kept_pixels_ + pixels <= kKeptPixels || has_a_say(answer, reference.reference())) {
    kept_pixels_ += pixels;
  } else {
    record(index, answer, judge(reference.reference(), answer, job_));
    answers_[index].reset();
  }
  return true;
}

SubmissionResult AnswerSheet::finish() && {
  std::vector<Attempt> attempts;
  std::vector<std::size_t> indices;
  for (std::size_t i = 0; i < answers_.size(); ++i) {
    if (!answers_[i]) continue;
    const Case& entry = suite().cases[i];
    attempts.push_back(
        {&key_.reference(i).reference(), &*answers_[i], entry.rules.points, !entry.hidden()});
    indices.push_back(i);
  }
  const std::vector<Verdict> verdicts = judge_together(attempts, job_);
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    record(indices[i], *attempts[i].answer, verdicts[i]);
  }
  total_up(result_);
  result_.seconds = std::chrono::duration<double>(Job::Clock::now() - start_).count();
  return std::move(result_);
}

void AnswerSheet::record(std::size_t index, const Answer& answer, const Verdict& verdict) {
  CaseResult& result = result_.cases[index];
  result.status = verdict.pass ? Status::passed : Status::wrong;
  result.verdict_json = verdict_json(verdict);
  result.wrong_pixels = verdict.pixels.wrong();
  pay_case(suite().config, verdict, result);
  if (verdict.pass) return;
  result.verdict_text = verdict_text(verdict);
  for (const NamedCause& named : verdict.diagnosis) {
    result.causes.push_back(named.mistake.cause->name);
  }
  if (pictures_.bytes > 0 && (pictures_.hidden_cases || !result.of->hidden())) {
    result.picture = key_.reference(index).side_by_side(answer, verdict, job_);
    pictures_.bytes -= std::min(pictures_.bytes, result.picture.size());
  }
}

}  // namespace pgon
