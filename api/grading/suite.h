#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "api/formats/folder.h"
#include "api/grading/suite_config.h"
#include "api/operations/operation.h"

// A suite's folder: suite.json, cases/, expected/ and files/.

namespace pgon {

inline constexpr std::string_view kCasesFolder = "cases";
inline constexpr std::string_view kExpectedFolder = "expected";
inline constexpr std::string_view kFilesFolder = "files";

// A file's name without its extension, which is the name of its case.
std::string case_name(std::string_view file_name);

// Whether a file of this name counts in cases/ or expected/. Editors and desktops leave others.
bool is_case_file(std::string_view file_name);

// Where a case's files are, as paths inside the suite.
struct CasePaths {
  std::string name;
  CaseRules rules;
  std::string input;
  std::string expected;  // empty if the input is the scene

  bool hidden() const { return rules.is_hidden(); }
};

// What a suite has, without the contents of its files.
struct SuiteIndex {
  std::string path;
  SuiteConfig config;
  std::vector<CasePaths> cases;      // by name
  std::vector<std::string> orphans;  // in expected/, and of no case

  std::vector<std::string_view> names() const;
};

SuiteConfig read_suite_config(const std::string& path);
SuiteIndex index_suite(const std::string& path);

struct Case {
  std::string name;
  CaseRules rules;
  File input;       // what a submission is given
  Input reference;  // what its answer is judged against

  bool hidden() const { return rules.is_hidden(); }
};

// Messages call a file `shown_as` plus its path inside the suite.
Case read_case(const std::string& suite_path, const CasePaths& entry, const std::string& shown_as);

struct Suite {
  std::string name;
  SuiteConfig config;
  std::vector<Case> cases;
  Files files;  // copied over each submission
  std::vector<std::string> warnings;
};

// Reads a finished suite: it has a case, and each name in it stands for one.
Suite read_suite(const std::string& path);

// suite.json, expected/ and cases/, in that order.
Files read_suite_files(const std::string& path);

// The last part of a path, however it is written.
std::string folder_name(const std::string& path);

}  // namespace pgon
