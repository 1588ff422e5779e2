#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "api/formats/escape.h"
#include "api/formats/files.h"
#include "api/formats/text.h"
#include "api/grading/reports/reports.h"
#include "api/operations/problem.h"
#include "server/cli/commands.h"
#include "server/cli/files.h"
#include "server/cli/grader.h"

namespace pgon {
namespace {

namespace fs = std::filesystem;

// Where a link at `path` leads; empty if there is none.
fs::path link_at(const std::string& path) {
  std::error_code no_link;
  return fs::read_symlink(path, no_link);
}

// One --report, checked before the long wait.
class Report {
 public:
  Report(std::string_view flag, std::size_t submissions)
      : format_(&report_format(flag.substr(0, flag.find('=')))),
        path_(flag.size() > format_->name.size() ? flag.substr(format_->name.size() + 1) : "-"),
        link_(link_at(path_)),
        type_(fs::symlink_status(path_).type()) {
    if (format_->one_submission && submissions > 1) {
      reject("a {} report is of one submission; for a class use csv, html, json or junit",
             format_->name);
    }
    if (path_.empty()) reject("--report {} names no file", flag);
    if (to_stdout()) return;
    const std::string place =
        fs::exists(path_) ? fs::path(path_) : fs::absolute(path_).parent_path();
    errno = EISDIR;
    if (fs::is_directory(path_) || access(place.c_str(), W_OK) != 0) fail_system("write", path_);
  }

  const std::string& path() const { return path_; }
  // The same for every way of writing a file's path. A pipe has no such path.
  fs::path target() const {
    std::error_code is_pipe;
    const fs::path whole = fs::weakly_canonical(fs::absolute(path_), is_pipe);
    return to_stdout() || is_pipe || path_.starts_with("/dev/") ? fs::path(path_) : whole;
  }
  bool to_stdout() const { return path_ == "-"; }
  PictureBudget pictures() const { return format_->pictures; }

  void write(const Gradebook& gradebook) const {
    // In a folder that all may write, a submission could have left a link or a pipe in its place.
    const bool same = fs::symlink_status(path_).type() == type_ && link_at(path_) == link_;
    if (!same && !to_stdout()) fs::remove(path_);
    write_output(path_, format_->write(gradebook));
  }

 private:
  const ReportFormat* format_;
  std::string path_;
  fs::path link_;
  fs::file_type type_;
};

std::vector<Report> reports_from(const RawOptions& flags, std::size_t submissions) {
  std::vector<Report> reports;
  for (const auto& [name, value] : flags) {
    if (name != "report") continue;
    const Report& report = reports.emplace_back(value, submissions);
    if (std::ranges::count(reports, report.target(), &Report::target) > 1) {
      reject("two reports go to {}; give each its own file, as in --report csv=grades.csv",
             report.to_stdout() ? "standard output" : quoted_text(report.path()));
    }
  }
  if (reports.empty()) reports.emplace_back("text", submissions);
  return reports;
}

bool looks_like_a_class(const std::string& folder) {
  const std::vector<std::string> names = list_folder(folder);
  return names.size() > 1 && std::ranges::all_of(names, [&](const std::string& name) {
           return name.starts_with('.') || fs::is_directory(fs::path(folder) / name);
         });
}

int grade(const Invocation& call) {
  const std::vector<std::string> folders(call.arguments.begin() + 1, call.arguments.end());
  const std::vector<Report> reports = reports_from(call.groups[0], folders.size());
  std::vector<std::string> files;
  PictureBudget pictures;
  for (const Report& report : reports) {
    pictures.bytes = std::max(pictures.bytes, report.pictures().bytes);
    pictures.hidden_cases |= report.pictures().hidden_cases;
    if (!report.to_stdout() && !report.path().starts_with("/dev/")) files.push_back(report.path());
  }
  Grader grader(call.arguments[0], call.flags);
  const Gradebook gradebook = grader.grade(folders, files, pictures);
  for (const Report& report : reports) report.write(gradebook);
  if (files.size() == reports.size()) write_output("-", class_table(gradebook));
  if (folders.size() == 1 && gradebook.submissions[0].score == 0 &&
      looks_like_a_class(folders[0])) {
    fmt::print(stderr, "warning: {0} was graded as one submission; for a class, write {0}/*\n",
               printable_line(shell_word(folders[0])));
  }
  const bool passed = std::ranges::all_of(gradebook.submissions, &SubmissionResult::all_passed);
  return call.flags.boolean("check") && !passed ? kExitFailed : 0;
}

}  // namespace

Command grade_command() {
  static const std::string report_help =
      fmt::format("FORMAT or FORMAT=FILE, as often as wanted: {}", fmt::join(report_names(), ", "));
  static const std::vector<OptionSpec> flags = {
      {"report", OptionType::text, "text", report_help},
      {"check", OptionType::boolean, "", "Exit 1 unless every submission passes every case"},
  };
  return {
      "grade",
      "Build, run and score submissions against a suite",
      {{"suite", "The suite's folder"}, {"submission", "A folder for each student", true, true}},
      {{"Reports", flags}, running_flags()},
      grade};
}

}  // namespace pgon
