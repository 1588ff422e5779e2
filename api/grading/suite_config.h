#pragma once

#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/formats/options.h"
#include "api/grading/runner.h"
#include "engine/judge/mistakes.h"

// suite.json.

namespace pgon {

inline constexpr std::string_view kConfigName = "suite.json";

// To four decimals, so that a gradebook's columns add up to its total.
inline double round_points(double points) {
  return std::round(points * 1e4) / 1e4;
}

enum class Hidden { no, always, after_due_date, after_published };

struct CaseRules {
  double points = 1;
  bool partial = false;
  bool extra_credit = false;
  bool audit = false;
  Hidden hidden = Hidden::no;
  std::string group;
  std::string hint;
  std::string output;  // a glob
  RawOptions options;  // the suite's, then the case's own

  bool is_hidden() const { return hidden != Hidden::no; }
};

// One entry of `cases`, validated.
struct CaseEntry {
  std::string pattern;
  RawOptions keys;
  RawOptions options;

  bool is_glob() const { return pattern.find_first_of("*?[") != std::string::npos; }
  bool matches(const std::string& name) const;
};

struct SuiteConfig {
  std::string build;
  std::string run;
  std::string output;
  RunLimits run_limits;
  RunLimits build_limits;
  std::optional<double> total_timeout;  // for each submission
  std::vector<std::string> read_paths;
  std::optional<std::vector<std::string>> packages;
  RawOptions options;
  std::map<Mistake, double> deductions;
  std::vector<CaseEntry> entries;

  // Each glob that matches applies in turn, and then the entry with the very name.
  CaseRules rules_for(const std::string& name) const;
};

// An Error gives the line or the pointer, and `source`.
SuiteConfig parse_suite_config(std::string document, const std::string& source);

}  // namespace pgon
