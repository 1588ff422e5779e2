#pragma once

#include <string>
#include <vector>

#include "api/grading/answer_key.h"

// How well a suite tells right programs from wrong ones.

namespace pgon {

struct Catch {
  std::vector<Mistake> missed;  // those with which a program would pass every case
  int pictures = 0;             // cases with no scene, on which most mistakes cannot be drawn
};

// Draws the cases with each mistake of the catalogue, and judges them.
Catch try_mistakes(const AnswerKey& key, Job& job);

struct SuiteCheck {
  Catch tried;
  Gradebook solutions;  // of programs that are known to be right

  // Whether each solution gave an answer to each case.
  bool answered() const;
  std::string text() const;
  std::string json() const;
};

}  // namespace pgon
