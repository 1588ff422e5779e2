#pragma once

#include <span>
#include <string>
#include <vector>

#include "api/grading/store.h"

namespace pgon {

std::span<const OptionSpec> stored_grading_options();

// Grades pictures against the cases of a stored suite that `access` may see. Each input's role is
// the name of its case, and the reply is a report.
Reply grade_stored(const Store& store, const std::string& suite_name, Access access,
                   std::vector<Input> pictures, const Options& options, Job& job);

}  // namespace pgon
