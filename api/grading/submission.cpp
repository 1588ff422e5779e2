#include "api/grading/submission.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "api/formats/escape.h"
#include "api/formats/text.h"
#include "engine/core/error.h"

namespace pgon {
namespace {

namespace fs = std::filesystem;

// Libraries choose a format by the extension. The answer is read by its contents.
constexpr std::string_view kOutputName = "pgon-output.png";
// Even under a small `output_mb`, a submission may be this large.
constexpr std::int64_t kSubmissionBytes = 256 << 20;

// How a command ended, as the rest of a sentence.
std::string describe(const RunResult& run, const RunLimits& limits) {
  switch (run.ending) {
    case Ending::exited: return fmt::format("exited with status {}", run.code);
    case Ending::signalled:
      return fmt::format("was killed by signal {} ({})", run.code, strsignal(run.code));
    case Ending::timed_out: return fmt::format("was stopped after {:.4g} s", limits.seconds);
    case Ending::over_memory:
      return fmt::format("used more than {:g} MB of memory", double(limits.memory) / 0x1p20);
    case Ending::over_processes:
      return fmt::format("had more than {} processes and threads", limits.processes);
    case Ending::over_output: break;
  }
  return fmt::format("wrote more than {:g} MB", double(limits.output) / 0x1p20);
}

std::vector<WrittenFile> matching(const RunResult& run, const std::string& glob) {
  const std::string pattern = fs::path(glob).lexically_normal();
  std::vector<WrittenFile> files;
  for (const WrittenFile& file : run.written) {
    if (fnmatch(pattern.c_str(), file.name.c_str(), FNM_PATHNAME) == 0) files.push_back(file);
  }
  // A new file wins over one that was only written to.
  if (!std::ranges::all_of(files, &WrittenFile::existed)) {
    std::erase_if(files, [](const WrittenFile& file) { return file.existed; });
  }
  return files;
}

// A run's answer or, if that is empty, why there is none.
struct Output {
  std::string bytes;
  std::string lack;
};

Output output_of(const Workspace& workspace, const RunResult& run, const std::string& glob) {
  if (glob.empty()) return {workspace.printed(), "printed nothing"};
  const std::vector<WrittenFile> files = matching(run, glob);
  if (files.empty() || files[0].existed) return {"", "made no new file " + quoted_text(glob)};
  if (files.size() > 1) {
    return {"", fmt::format("made {} files that match {}, such as {} and {}, where one is wanted",
                            files.size(), quoted_text(glob), quoted_text(files[0].name),
                            quoted_text(files[1].name))};
  }
  std::optional<std::string> bytes = workspace.read(files[0].name);
  if (!bytes) return {"", "left a link or a special file as its answer"};
  return {std::move(*bytes), "left its answer empty"};
}

class ProgramRun {
 public:
  explicit ProgramRun(AnswerSheet& sheet) : sheet_(sheet) {}

  void grade(const std::string& folder, Runner& runner, const std::function<void()>& case_done) {
    workspace_ = runner.open(folder, std::max(kSubmissionBytes, config_.run_limits.output));
    for (const File& file : sheet_.suite().files) workspace_->add(file);
    if (!config_.build.empty() && !build()) return;
    // Hidden cases come last, so that nothing can carry them into a visible case's stderr.
    for (const bool hidden : {false, true}) {
      for (std::size_t i = 0; i < sheet_.suite().cases.size(); ++i) {
        if (sheet_.suite().cases[i].hidden() != hidden) continue;
        run_case(i);
        case_done();
      }
    }
  }

  void fail_build(const std::string& why) {
    sheet_.result().build_failure = why;
    for (CaseResult& result : sheet_.result().cases) {
      result.status = Status::build_failed;
      result.message = why;
    }
  }

 private:
  double elapsed() const {
    return std::chrono::duration<double>(Job::Clock::now() - start_).count();
  }

  RunLimits within_total(RunLimits limits) const {
    if (config_.total_timeout) {
      limits.seconds = std::min(limits.seconds, *config_.total_timeout - elapsed());
    }
    return limits;
  }

  bool build() {
    RunLimits limits = within_total(config_.build_limits);
    limits.seconds = std::max(limits.seconds, 0.0);
    RunResult run = workspace_->build(config_.build, limits);
    sheet_.result().build_log = std::move(run.log);
    if (!run.succeeded()) fail_build(fmt::format("The build {}.", describe(run, limits)));
    return run.succeeded();
  }

  // An old file is never the answer, yet programs do write over last time's picture. Such a one is
  // run again without the file, which shows whether it really makes it.
  RunResult run_program(const Case& entry, const std::string& glob, const RunLimits& limits) {
    const std::string& name = entry.input.name;
    const std::string command = substitute(substitute(config_.run, "{output}", kOutputName),
                                           "{input}", name.starts_with('-') ? "./" + name : name);
    RunResult run = workspace_->run(command, entry.input, stale_, limits);
    const std::vector<WrittenFile> files = matching(run, glob);
    if (run.ending != Ending::exited || files.empty() || !files[0].existed) return run;
    for (const WrittenFile& file : files) stale_.push_back(file.name);
    return workspace_->run(command, entry.input, stale_, within_total(limits));
  }

  void run_case(std::size_t index) {
    CaseResult& result = sheet_.result().cases[index];
    const auto set = [&](Status status, const std::string& what) {
      result.status = status;
      result.message = fmt::format("The program {}.", what);
    };
    const RunLimits limits = within_total(config_.run_limits);
    if (limits.seconds <= 0) {
      return set(Status::timeout,
                 fmt::format("had used up the {:g} s for all cases", *config_.total_timeout));
    }
    const bool named = config_.run.find("{output}") != std::string::npos;
    const std::string glob = named ? std::string(kOutputName) : result.of->rules.output;
    RunResult run = run_program(*result.of, glob, limits);
    result.log = std::move(run.log);
    if (run.ending == Ending::signalled) result.signal = run.code;
    if (run.ending != Ending::exited) {
      return set(run.ending == Ending::timed_out ? Status::timeout : Status::crashed,
                 describe(run, limits));
    }
    result.exit_code = run.code;
    Output output = output_of(*workspace_, run, glob);
    if (output.bytes.empty()) {
      if (run.code == 0) return set(Status::no_output, output.lack);
      set(Status::crashed, describe(run, limits) + " and " + output.lack);
    } else if (!sheet_.hand_in(index, std::move(output.bytes)) && run.code != 0) {
      const std::string unreadable = std::move(result.message);
      set(Status::crashed, describe(run, limits));
      result.message += ' ' + unreadable;
    }
  }

  AnswerSheet& sheet_;
  const SuiteConfig& config_ = sheet_.suite().config;
  std::unique_ptr<Workspace> workspace_;
  std::vector<std::string> stale_ = {std::string(kOutputName)};
  Job::Clock::time_point start_ = Job::Clock::now();
};

}  // namespace

void run_submission(const std::string& folder, Runner& runner, AnswerSheet& sheet,
                    const std::function<void()>& case_done) {
  ProgramRun run(sheet);
  try {
    run.grade(folder, runner, case_done);
  } catch (const Error& error) {
    if (error.fault != Fault::invalid) throw;
    run.fail_build(fmt::format("The submission cannot be built: {}.", error.what()));
  }
}

}  // namespace pgon
