#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "api/grading/answer_key.h"
#include "api/grading/runner.h"

// Getting a submission's answers onto its sheet.

namespace pgon {

// Builds the program in `folder` and runs it on each case, calling `case_done` after each run.
void run_submission(const std::string& folder, Runner& runner, AnswerSheet& sheet,
                    const std::function<void()>& case_done);

// Takes the finished pictures in `folder`, which are named after the cases.
void collect_pictures(const std::string& folder, AnswerSheet& sheet);

// `command` with each `placeholder` replaced by `text`, which stays one literal word for the shell
// whether or not the placeholder is between quotes.
std::string substitute(std::string_view command, std::string_view placeholder,
                       std::string_view text);

}  // namespace pgon
