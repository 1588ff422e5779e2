#include "server/sandbox/workspace.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "engine/core/error.h"
#include "server/sandbox/landlock.h"
#include "server/sandbox/supervise.h"
#include "server/sandbox/toolchains.h"

namespace pgon {
namespace {

// Room for the streams and the input, which take a block each even when empty.
constexpr std::int64_t kOverhead = 64 << 10;
constexpr off_t kLogEnds = 4096;
constexpr std::string_view kWorkPrefix = "work/";

std::string read_part(const Descriptor& file, off_t offset, off_t size) {
  std::string bytes(size, '\0');
  bytes.resize(std::max<ssize_t>(0, pread(file.get(), bytes.data(), bytes.size(), offset)));
  return bytes;
}

// A compiler's first error is at the start of a log, and a crash's cause at the end.
std::string read_log(const Descriptor& file) {
  const off_t size = lseek(file.get(), 0, SEEK_END);
  std::string log =
      size <= 2 * kLogEnds
          ? read_part(file, 0, size)
          : fmt::format("{}\n[{} bytes left out]\n{}", read_part(file, 0, kLogEnds),
                        size - 2 * kLogEnds, read_part(file, size - kLogEnds, kLogEnds));
  drop_toolchain_noise(log);
  return log;
}

// Without Landlock a job can write to these, where the next would find its files in the way.
void remove_litter(uid_t user) {
  for (const std::string folder : {"/tmp", "/var/tmp", "/dev/shm"}) {
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
      struct stat info{};
      if (lstat(entry.path().c_str(), &info) == 0 && info.st_uid == user) remove_tree(entry.path());
    }
  }
}

}  // namespace

ScratchWorkspace::ScratchWorkspace(const Isolation& isolation, const std::string& parent)
    : isolation_(isolation), scratch_(make_private_folder(parent)) {
  make_folder(live_);
  if (isolation.separate_users) {
    // No other job gets in, whatever modes this one gives its own folders.
    const uid_t id = user_.emplace().id();
    if (chown(live_.c_str(), id, id) != 0 || chown(scratch_.c_str(), 0, id) != 0 ||
        chmod(scratch_.c_str(), S_IRWXU | S_IXGRP) != 0) {
      fail(Fault::internal,
           "root may not act as the user id {} here ({}), so it cannot confine submissions; grade "
           "as an ordinary user, or pass --no-sandbox if you trust them",
           id, std::strerror(errno));
    }
  }
  if (isolation.landlock > 0) {
    ruleset_ = make_ruleset(isolation.landlock, isolation.readable, live_);
  }
  const ActingAs job(owner());
  for (const char* part : {"/work", "/home", "/tmp"}) make_folder(live_ + part);
}

ScratchWorkspace::~ScratchWorkspace() {
  act_as(owner(), [&] {
    remove_tree(live_);
    if (user_ && isolation_.landlock == 0) remove_litter(user_->id());
  });
  rmdir(live_.c_str());
  remove_tree(saved_);
  rmdir(scratch_.c_str());
}

void ScratchWorkspace::copy_in(const std::string& submission, std::int64_t max_bytes,
                               const LeaveOut& leave_out) {
  const Tree tree = survey(submission, max_bytes, LockedFolders::refuse, leave_out);
  if (!tree.complete) {
    reject("the submission is larger than {} MB, or its folders are nested too deeply",
           max_bytes >> 20);
  }
  copy_tree({submission}, tree, {work_, owner()});
}

Confinement ScratchWorkspace::confinement(bool network) const {
  return {owner(), ruleset_.get(), network ? isolation_.online_filter : isolation_.offline_filter};
}

void ScratchWorkspace::add(const File& file) {
  act_as(owner(), [&] { place_file(work_, file); });
}

RunResult ScratchWorkspace::build(const std::string& command, const RunLimits& limits) {
  baseline_ = survey_live();
  await_launches();
  return execute(command, "/dev/null", true, limits);
}

RunResult ScratchWorkspace::run(const std::string& command, const File& input,
                                const std::vector<std::string>& absent, const RunLimits& limits) {
  if (saved_tree_) {
    reset();
  } else {
    save();
  }
  for (const std::string& name : absent) {
    // Only a path of the baseline is known to lead through no link.
    if (baseline_.entries.contains(std::string(kWorkPrefix) + name)) remove(work_ + '/' + name);
  }
  add(input);
  RunLimits with_input = limits;
  with_input.output += std::ssize(input.bytes);
  RunResult result = execute(command, work_ + '/' + input.name, false, with_input);

  for (const auto& [path, info] : after_.entries) {
    if (!path.starts_with(kWorkPrefix) || S_ISDIR(info.st_mode)) continue;
    std::string name = path.substr(kWorkPrefix.size());
    const auto before = baseline_.entries.find(path);
    const bool existed = before != baseline_.entries.end() && std::ranges::count(absent, name) == 0;
    if (name == input.name || (existed && unchanged(before->second, info))) continue;
    result.written.push_back({std::move(name), existed});
  }
  return result;
}

std::string ScratchWorkspace::printed() const {
  return read_part(stdout_, 0, lseek(stdout_.get(), 0, SEEK_END));
}

std::optional<std::string> ScratchWorkspace::read(const std::string& name) const {
  const struct stat& info = after_.entries.at(std::string(kWorkPrefix) + name);
  if (!S_ISREG(info.st_mode) || info.st_nlink != 1) return std::nullopt;
  const Descriptor file = open_to_read(work_ + '/' + name);
  if (!file) return std::nullopt;
  return read_part(file, 0, info.st_size);
}

Tree ScratchWorkspace::survey_live(std::int64_t budget) const {
  return act_as(owner(), [&] { return survey(live_, budget, LockedFolders::unlock); });
}

Descriptor ScratchWorkspace::open_to_read(const std::string& path) const {
  const ActingAs job(owner());
  return Descriptor(open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
}

void ScratchWorkspace::remove(const std::string& path) const {
  act_as(owner(), [&] { remove_tree(path); });
}

// The streams are files, so one limit covers all output and nothing blocks on a full pipe.
RunResult ScratchWorkspace::execute(const std::string& command, const std::string& input_path,
                                    bool one_stream, const RunLimits& limits) {
  const Descriptor input = open_to_read(input_path);
  Descriptor log;
  act_as(owner(), [&] {
    stdout_ = make_file(live_ + "/stdout", 0600);
    log = make_file(live_ + "/stderr", 0600);
  });
  const Launch what{command,
                    work_,
                    command_environment(live_ + "/home", live_ + "/tmp", limits),
                    {input.get(), one_stream ? log.get() : stdout_.get(), log.get()},
                    limits};
  const std::int64_t budget = baseline_.bytes + limits.output + kOverhead;
  RunResult result = supervise(launch(what, confinement(limits.network)), limits, [&] {
    return !survey(live_, budget, LockedFolders::skip).complete;
  });
  after_ = survey_live(budget);
  const auto cut_short = [&](const auto& entry) {
    return entry.second.st_size > limits.output && !baseline_.entries.contains(entry.first);
  };
  if (!after_.complete || std::ranges::any_of(after_.entries, cut_short)) {
    result.ending = Ending::over_output;
  }
  result.log = read_log(log);
  for (const char* stream : {"stdout", "stderr"}) remove(live_ + '/' + stream);
  return result;
}

void ScratchWorkspace::save() {
  Tree tree = survey_live();
  const auto work = tree.entries.find("work");
  if (!tree.complete || work == tree.entries.end() || !S_ISDIR(work->second.st_mode)) {
    reject("the build removed its own folder, or nested folders too deeply");
  }
  make_folder(saved_);
  copy_tree({live_, owner()}, tree, {saved_});
  saved_tree_ = std::move(tree);
  set_baseline();
}

// Most runs only add a file or two, and then nothing has to be copied.
void ScratchWorkspace::reset() {
  const auto intact = [&](const auto& entry) {
    const auto now = after_.entries.find(entry.first);
    return now != after_.entries.end() && unchanged(entry.second, now->second);
  };
  if (after_.complete && std::ranges::all_of(baseline_.entries, intact)) {
    for (const auto& [path, info] : after_.entries) {
      if (!baseline_.entries.contains(path)) remove(live_ + '/' + path);
    }
    return;
  }
  for (const std::string& name : list_folder(live_)) remove(live_ + '/' + name);
  copy_tree({saved_}, *saved_tree_, {live_, owner()});
  set_baseline();
}

void ScratchWorkspace::set_baseline() {
  baseline_ = survey_live();
  let_stamps_settle(baseline_);
  await_launches();
}

}  // namespace pgon
