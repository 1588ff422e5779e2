#pragma once

#include <string>

#include "api/grading/answer_key.h"

namespace pgon {

// Takes the finished pictures in `folder`, which are named after the cases.
void collect_pictures(const std::string& folder, AnswerSheet& sheet);

}  // namespace pgon
