#include "api/grading/suite.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "api/formats/files.h"
#include "api/formats/text.h"
#include "engine/core/error.h"

namespace pgon {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void reject_at(const std::string& source, const std::string& message) {
  throw Error(Fault::invalid, message, {.source = source});
}

std::string read_part(const std::string& suite_path, std::string_view name) {
  return read_file(fs::path(suite_path) / name, {.body = kLargestFile});
}

// The paths of a subfolder's files, by the name of their case.
std::map<std::string, std::string> files_by_case(const fs::path& suite, std::string_view folder) {
  std::map<std::string, std::string> files;
  for (const std::string& name : list_folder(suite / folder)) {
    if (!is_case_file(name)) continue;
    const std::string path = fs::path(folder) / name;
    if (!fs::is_regular_file(suite / path)) {
      reject_at(suite / path, "this is not a file; a case is one file, and others go in files/");
    }
    const auto [first, is_new] = files.emplace(case_name(name), path);
    if (!is_new) {
      reject_at(suite / path, fmt::format("{} is of the same case; remove or rename one of them",
                                          quoted_text(first->second)));
    }
  }
  return files;
}

// A misspelt name would leave a case visible, or judged against the wrong thing.
std::vector<std::string> check_names(const SuiteIndex& index) {
  const auto reject_name = [&](const std::string& name, std::string_view file) {
    try {
      reject_unknown("case", name, index.names());
    } catch (const Error& error) {
      reject_at(fs::path(index.path) / file, error.what());
    }
  };
  for (const std::string& orphan : index.orphans) {
    reject_name(case_name(fs::path(orphan).filename().native()), orphan);
  }
  std::vector<std::string> warnings;
  for (const CaseEntry& entry : index.config.entries) {
    const auto matches = [&](const CasePaths& known) { return entry.matches(known.name); };
    if (std::ranges::any_of(index.cases, matches)) continue;
    if (!entry.is_glob()) reject_name(entry.pattern, kConfigName);
    warnings.push_back(fmt::format("no case matches {}", quoted_text(entry.pattern)));
  }
  return warnings;
}

}  // namespace

std::string case_name(std::string_view file_name) {
  return std::string(file_name.substr(0, file_name.rfind('.')));
}

bool is_case_file(std::string_view file_name) {
  return !file_name.empty() && !file_name.starts_with('.') && !file_name.ends_with('~') &&
         file_name != "Thumbs.db" && file_name != "desktop.ini";
}

std::vector<std::string_view> SuiteIndex::names() const {
  std::vector<std::string_view> result(cases.size());
  std::ranges::transform(cases, result.begin(), &CasePaths::name);
  return result;
}

SuiteConfig read_suite_config(const std::string& path) {
  const fs::path file = fs::path(path) / kConfigName;
  return parse_suite_config(fs::exists(fs::symlink_status(file)) ? read_file(file) : "{}", file);
}

SuiteIndex index_suite(const std::string& path) {
  if (!fs::is_directory(path))
    reject_at(path, "there is no such suite; `pgon suite new` makes one");
  SuiteIndex index{path, read_suite_config(path)};
  std::map<std::string, std::string> expected = files_by_case(path, kExpectedFolder);
  for (const auto& [name, input] : files_by_case(path, kCasesFolder)) {
    index.cases.push_back({name, index.config.rules_for(name), input, expected[name]});
    expected.erase(name);
  }
  for (const auto& [name, orphan] : expected) index.orphans.push_back(orphan);
  return index;
}

Case read_case(const std::string& suite_path, const CasePaths& entry, const std::string& shown_as) {
  const std::string& reference = entry.expected.empty() ? entry.input : entry.expected;
  const std::string input = read_part(suite_path, entry.input);
  Case result{entry.name,
              entry.rules,
              {fs::path(entry.input).filename(), input},
              {"reference", fs::path(shown_as) / reference,
               entry.expected.empty() ? input : read_part(suite_path, reference)}};
  utf16_to_utf8(result.reference.bytes);
  return result;
}

Suite read_suite(const std::string& path) {
  const SuiteIndex index = index_suite(path);
  if (index.cases.empty()) reject_at(path, "this suite has no case; put some in its folder cases/");
  Suite suite{.name = folder_name(path),
              .config = index.config,
              .files = read_folder(fs::path(path) / kFilesFolder),
              .warnings = check_names(index)};
  for (const CasePaths& entry : index.cases) suite.cases.push_back(read_case(path, entry, path));
  return suite;
}

Files read_suite_files(const std::string& path) {
  const SuiteIndex index = index_suite(path);
  Files files;
  const auto add = [&](std::string_view name) {
    if (!name.empty()) files.push_back({std::string(name), read_part(path, name)});
  };
  if (fs::exists(fs::path(path) / kConfigName)) add(kConfigName);
  for (const CasePaths& entry : index.cases) add(entry.expected);
  for (const CasePaths& entry : index.cases) add(entry.input);
  return files;
}

std::string folder_name(const std::string& path) {
  return (fs::absolute(path) / "").lexically_normal().parent_path().filename();
}

}  // namespace pgon
