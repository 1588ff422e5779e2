#pragma once

#include <functional>
#include <string>

#include "api/grading/answer_key.h"
#include "api/grading/runner.h"

namespace pgon {

// Builds the program in `folder` and runs it on each case, calling `case_done` after each run.
void run_submission(const std::string& folder, Runner& runner, AnswerSheet& sheet,
                    const std::function<void()>& case_done);

}  // namespace pgon
