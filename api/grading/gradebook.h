#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "api/grading/answer_key.h"
#include "api/grading/runner.h"

namespace pgon {

// Grading waits for programs, so its jobs have no deadline of their own.
inline constexpr Limits kGradingLimits = {.body = kLargestFile, .seconds = 1e8};

// Hears of more cases being done, from any thread.
using Progress = std::function<void(std::size_t cases)>;

// Grades each folder, as many at once as the pool has threads. Without a runner the folders hold
// finished pictures. A submission is named after its folder or, if two would clash, its path.
Gradebook grade_class(const AnswerKey& key, const std::vector<std::string>& folders, Runner* runner,
                      PictureBudget pictures, ThreadPool& pool, const Progress& progress);

}  // namespace pgon
