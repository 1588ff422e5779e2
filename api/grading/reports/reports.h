#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "api/grading/results.h"

namespace pgon {

// PrairieLearn refuses more than 1 MB, and Autolab's runner keeps that much of a job's output.
// Gradescope states no limit, but shows all of it on one page.
inline constexpr std::size_t kPrairieLearnBytes = 950'000;
inline constexpr std::size_t kAutolabBytes = 500'000;
inline constexpr std::size_t kGradescopeBytes = 2'000'000;

struct ReportFormat {
  std::string_view name;
  std::string_view content_type;
  std::string (*write)(const Gradebook& gradebook);
  PictureBudget pictures;
  bool one_submission = false;  // it cannot hold a class
};

std::vector<std::string_view> report_names();
// The format of that name, or an Error that offers the nearest.
const ReportFormat& report_format(std::string_view name);

// A line for each submission, with its score and what went wrong.
std::string class_table(const Gradebook& gradebook);

// For teachers, with everything about every case.
std::string text_report(const Gradebook& gradebook);
std::string json_report(const Gradebook& gradebook);
std::string csv_report(const Gradebook& gradebook);
std::string html_report(const Gradebook& gradebook);

// For students: of a hidden case they give the name and the points alone.
std::string gradescope_report(const Gradebook& gradebook);
std::string prairielearn_report(const Gradebook& gradebook);
std::string autolab_report(const Gradebook& gradebook);
std::string junit_report(const Gradebook& gradebook);

}  // namespace pgon
