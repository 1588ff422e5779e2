#include "server/sandbox/supervise.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>

#include "api/formats/descriptor.h"
#include "engine/core/error.h"
#include "server/sandbox/processes.h"

namespace pgon {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kTick(10);

std::atomic<bool> interrupted = false;

struct Remains {
  int status = 0;  // the leader's
  int processes = 0;
  std::int64_t peak_resident = 0;
};

// A command's processes. The leader is reaped last, so the group's id cannot pass to a stranger.
class Group {
 public:
  explicit Group(pid_t leader) : leader_(leader) {}
  Group(const Group&) = delete;
  Group& operator=(const Group&) = delete;
  ~Group() {
    if (leader_ != 0) end();
  }

  // Also reaps orphans that have ended, which would count as processes.
  bool leader_ended() const {
    for (;;) {
      siginfo_t info{};
      waitid(P_PGID, leader_, &info, WEXITED | WNOHANG | WNOWAIT | __WALL);
      if (info.si_pid == 0 || info.si_pid == leader_) return info.si_pid != 0;
      waitpid(info.si_pid, nullptr, __WALL);
    }
  }

  // Orphans become our children, so once none is left, nothing of the group is alive.
  Remains end() {
    const pid_t leader = std::exchange(leader_, 0);
    kill(-leader, SIGKILL);
    Remains remains;
    int status = 0;
    rusage usage{};
    for (pid_t pid = 0; (pid = wait4(-leader, &status, __WALL, &usage)) > 0; ++remains.processes) {
      if (pid == leader) remains.status = status;
      remains.peak_resident = std::max<std::int64_t>(remains.peak_resident, usage.ru_maxrss << 10);
    }
    return remains;
  }

 private:
  pid_t leader_;
};

// Returns the limit that was passed, if any, once the leader has ended.
std::optional<Ending> watch(const Group& group, pid_t leader, const RunLimits& limits,
                            const std::function<bool()>& disk_full) {
  const Clock::time_point start = Clock::now();
  Clock::time_point next_disk_check = start;
  // Before Linux 5.3 there is no such descriptor, and poll just waits out each tick.
  const Descriptor exit_notice(int(syscall(SYS_pidfd_open, leader, 0)));
  for (;;) {
    pollfd notice{exit_notice.get(), POLLIN, 0};
    poll(&notice, 1, kTick.count());
    if (interrupted) fail(Fault::internal, "grading was interrupted");
    if (group.leader_ended()) return std::nullopt;
    const Usage usage = group_usage(leader);
    if (usage.tasks > limits.processes) return Ending::over_processes;
    if (usage.resident > limits.memory) return Ending::over_memory;
    if (usage.written > limits.output) return Ending::over_output;
    const Clock::time_point now = Clock::now();
    if (std::chrono::duration<double>(now - start).count() > limits.seconds) {
      return Ending::timed_out;
    }
    if (now >= next_disk_check) {
      if (disk_full()) return Ending::over_output;
      next_disk_check = now + 10 * (Clock::now() - now);  // a large folder is walked less often
    }
  }
}

// A limit that was passed between two ticks.
std::optional<Ending> passed_unseen(const Remains& remains, const RunLimits& limits) {
  if (remains.processes > limits.processes) return Ending::over_processes;
  // A child's peak starts at ours, whose memory it borrowed.
  rusage own{};
  getrusage(RUSAGE_SELF, &own);
  if (remains.peak_resident > std::max<std::int64_t>(limits.memory, own.ru_maxrss << 11)) {
    return Ending::over_memory;
  }
  return std::nullopt;
}

// The signal that killed the command, or its last program, which a shell reports as 128 more.
int fatal_signal(int status) {
  if (WIFSIGNALED(status)) return WTERMSIG(status);
  for (const int number :
       {SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGKILL, SIGSEGV, SIGTERM, SIGXFSZ, SIGSYS}) {
    if (WEXITSTATUS(status) == 128 + number) return number;
  }
  return 0;
}

}  // namespace

void become_supervisor() {
  if (access("/proc/self/status", R_OK) != 0) {
    reject(
        "the limits on memory and processes need /proc; mount it with `mount -t proc proc /proc`");
  }
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_DUMPABLE, 0);
  signal(SIGCHLD, SIG_DFL);  // if it is ignored, exit statuses are lost
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    if (signal(number, [](int) { interrupted = true; }) == SIG_IGN) signal(number, SIG_IGN);
  }
}

RunResult supervise(pid_t leader, const RunLimits& limits, const std::function<bool()>& disk_full) {
  Group group(leader);
  std::optional<Ending> limit = watch(group, leader, limits, disk_full);
  const Remains remains = group.end();
  if (!limit) limit = passed_unseen(remains, limits);
  if (limit) return {.ending = *limit};
  const int number = fatal_signal(remains.status);
  if (number == SIGXFSZ) return {.ending = Ending::over_output};
  if (number != 0) return {.ending = Ending::signalled, .code = number};
  return {.code = WEXITSTATUS(remains.status)};
}

}  // namespace pgon
