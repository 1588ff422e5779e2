#pragma once

#include <string>
#include <vector>

#include "api/grading/answer_key.h"

// How well a suite tells right programs from wrong ones.

namespace pgon {

// The mistakes of the catalogue with which a program would pass every case.
std::vector<Mistake> missed_mistakes(const AnswerKey& key, Job& job);

struct SuiteCheck {
  std::vector<Mistake> missed;
  Gradebook solutions;  // of programs that are known to be right

  // Whether each solution gave an answer to each case.
  bool answered() const;
  std::string text() const;
  std::string json() const;
};

}  // namespace pgon
