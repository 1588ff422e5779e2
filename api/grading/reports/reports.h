#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "api/grading/results.h"

namespace pgon {

struct ReportFormat {
  std::string_view name;
  std::string_view content_type;
  std::string (*write)(const Gradebook& gradebook);
  bool shows_pictures = false;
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
