#include "server/cli/grader.h"

#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "api/grading/gradebook.h"
#include "engine/core/error.h"
#include "server/cli/progress_bar.h"
#include "server/sandbox/sandbox.h"
#include "server/system/memory.h"

namespace pgon {
namespace {

namespace fs = std::filesystem;

Suite under_flags(Suite suite, const Options& flags) {
  SuiteConfig& config = suite.config;
  if (flags.given("build")) config.build = flags.text("build");
  if (flags.given("run")) config.run = flags.text("run");
  if (flags.boolean("pictures")) config.run.clear();
  if (flags.given("total_timeout")) config.total_timeout = flags.number("total_timeout");
  // In a small container the kernel would otherwise act first, and might kill the grader.
  config.run_limits.memory = config.build_limits.memory =
      std::min(config.run_limits.memory, usable_memory() / 4 * 3);
  return suite;
}

// The suite's folder, and whatever its cases link to.
std::vector<std::string> suite_secrets(const std::string& path) {
  std::vector<std::string> secrets = {path};
  for (const File& file : read_suite_files(path)) {
    const fs::path real = fs::canonical(fs::path(path) / file.name);
    if (real != fs::canonical(path) / file.name) secrets.push_back(real);
  }
  return secrets;
}

}  // namespace

FlagGroup running_flags() {
  using enum OptionType;
  static const std::vector<OptionSpec> specs = {
      {"build", text, "", "The shell command that builds a submission [the suite's]"},
      {"run", text, "", "The shell command that draws {input} into {output} [the suite's]"},
      {"pictures", boolean, "", "Run nothing: each folder holds pictures named after the cases"},
      {"jobs", integer, "", "Submissions at once [the cores that pgon may use]", {}, 1, 256},
      {"total_timeout", number, "", "Seconds for all of a submission [the suite's]", {}, 1e-3, 1e6},
      {"no_sandbox", boolean, "", "Let submissions do all that you can; the limits still hold"},
  };
  return {"Running", specs};
}

Suite open_suite(const std::string& path) {
  Suite suite = read_suite(path);
  for (const std::string& warning : suite.warnings) fmt::print(stderr, "warning: {}\n", warning);
  return suite;
}

Suite open_valid_suite(const std::string& path) {
  Suite suite = open_suite(path);
  Job job(kGradingLimits);
  const AnswerKey validated(suite, job);
  return suite;
}

Grader::Grader(const std::string& suite_path, const Options& flags)
    : path_(suite_path),
      confined_(!flags.boolean("no_sandbox")),
      suite_(under_flags(open_suite(suite_path), flags)),
      pool_(flags.given("jobs") ? int(flags.integer("jobs")) : usable_cores()),
      job_(kGradingLimits, &pool_),
      key_(suite_, job_) {}

Gradebook Grader::grade(const std::vector<std::string>& folders,
                        const std::vector<std::string>& reports, PictureBudget pictures) {
  for (const std::string& folder : folders) {
    if (fs::is_directory(folder)) continue;
    throw Error(Fault::invalid, "this is not a folder; each submission is one, so unpack archives",
                {.source = folder});
  }
  std::unique_ptr<Runner> runner;
  if (!suite_.config.run.empty() && !folders.empty()) {
    SandboxOptions options{confined_, suite_secrets(path_)};
    std::ranges::copy(reports, std::back_inserter(options.secrets));
    if (folders.size() > 1) std::ranges::copy(folders, std::back_inserter(options.secrets));
    for (const std::string& path : suite_.config.read_paths) {
      options.read_paths.push_back(fs::path(path_) / path);
    }
    runner = make_sandbox(options);
  }
  ProgressBar bar(folders.size() * suite_.cases.size());
  return grade_class(key_, folders, runner.get(), pictures, pool_,
                     [&](std::size_t cases) { bar.advance(cases); });
}

}  // namespace pgon
