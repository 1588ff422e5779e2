#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "api/grading/results.h"
#include "api/operations/judging.h"

namespace pgon {

// A suite's cases, read once and ready to judge against. Any number of threads may use it.
class AnswerKey {
 public:
  // `suite` must outlive this. An Error names the file that cannot be judged against.
  AnswerKey(const Suite& suite, Job& job);

  const Suite& suite() const { return suite_; }
  const ReferenceInput& reference(std::size_t index) const { return references_[index]; }

 private:
  const Suite& suite_;
  std::deque<ReferenceInput> references_;
};

// One submission's answers, which are judged together once all are in.
class AnswerSheet {
 public:
  // Each case starts as `no-output`. Wrong answers get side-by-side pictures while the budget
  // lasts.
  AnswerSheet(const AnswerKey& key, std::string name, PictureBudget pictures, Job& job);

  const Suite& suite() const { return key_.suite(); }
  SubmissionResult& result() { return result_; }

  // False, with the case `unreadable`, if this is no answer.
  bool hand_in(std::size_t index, std::string bytes);

  SubmissionResult finish() &&;

 private:
  void record(std::size_t index, const Answer& answer, const Verdict& verdict);

  const AnswerKey& key_;
  PictureBudget pictures_;
  Job& job_;
  SubmissionResult result_;
  std::vector<std::optional<Answer>> answers_;
  std::int64_t kept_pixels_ = 0;
  Job::Clock::time_point start_ = Job::Clock::now();
};

}  // namespace pgon
