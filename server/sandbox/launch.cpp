#include "server/sandbox/launch.h"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstring>
#include <functional>
#include <mutex>
#include <shared_mutex>

#include "api/formats/files.h"
#include "engine/core/buffer.h"
#include "engine/core/error.h"
#include "server/sandbox/processes.h"

namespace pgon {
namespace {

constexpr std::size_t kChildStack = 64 << 10;
// Bounds the pipes and deleted files that a process can hold, which no folder shows.
constexpr rlim_t kOpenFiles = 1024;
// Where jobs share one count of processes, the room that keeps a flood in one job from failing a
// fork in another before the supervisor ends it.
constexpr int kSharedHeadroom = 2048;

#ifdef PGON_SANITIZED
constexpr int kMemorySharing = 0;  // a sanitizer takes every clone for a fork
#else
constexpr int kMemorySharing = CLONE_VM;
#endif

std::shared_mutex launching;

// What a child tells the thread that started it.
struct Findings {
  const char* failed_step = nullptr;
  int error = 0;
  std::optional<std::size_t> readable;
};

// In a page that the thread's children share even if they share no other.
Findings& blank_findings() {
  thread_local void* const page =
      mmap(nullptr, sizeof(Findings), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED) throw std::bad_alloc();
  return *new (page) Findings;
}

// A child that borrows our memory while the calling thread waits, as after vfork, which costs the
// same however large we are. It must not allocate, and it changes ids by bare system calls, since
// libc's wrappers would change them for our threads too.
struct Child {
  const Confinement& confinement;
  // Each returns the step that failed, or null.
  std::function<const char*()> prepare;
  std::function<const char*()> finish;
  Findings& findings = blank_findings();
};

const char* confine(const Confinement& confinement) {
  if (const Owner user = confinement.user) {
    if (syscall(SYS_setgroups, 0, nullptr) != 0 ||
        syscall(SYS_setresgid, *user, *user, *user) != 0 ||
        syscall(SYS_setresuid, *user, *user, *user) != 0) {
      return "change the user";
    }
  }
  if (confinement.filter.empty()) return nullptr;
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) return "give up privileges";
  if (confinement.ruleset >= 0 &&
      syscall(SYS_landlock_restrict_self, confinement.ruleset, 0) != 0) {
    return "enter Landlock";
  }
  const sock_fprog program{static_cast<unsigned short>(confinement.filter.size()),
                           const_cast<sock_filter*>(confinement.filter.data())};
  return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0 ? nullptr : "load seccomp";
}

int child_main(void* argument) {
  Child& child = *static_cast<Child*>(argument);
  const char* failed = child.prepare();
  if (failed == nullptr) failed = confine(child.confinement);
  if (failed == nullptr) failed = child.finish();
  child.findings.failed_step = failed;
  child.findings.error = errno;
  return 0;
}

// Returns once the child has run a program or ended; -1 if the kernel refuses `flags`.
pid_t start(Child& child, int flags) {
  Buffer<char> stack(kChildStack);
  const std::shared_lock lock(launching);
  const pid_t pid = clone(child_main, stack.data() + stack.size(),
                          kMemorySharing | CLONE_VFORK | SIGCHLD | flags, &child);
  if (pid < 0 && flags == 0) fail_system("start", "a process");
  if (child.findings.failed_step != nullptr) {
    waitpid(pid, nullptr, 0);
    fail(Fault::internal, "the sandbox cannot {}: {}", child.findings.failed_step,
         std::strerror(child.findings.error));
  }
  return pid;
}

// Never raises a limit, so it cannot fail.
void lower_limit(int resource, rlim_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(value, limit.rlim_max);
  setrlimit(resource, &limit);
}

void reset_signals() {
  for (int number = 1; number < SIGRTMIN; ++number) signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

// Each limit is a little past the supervisor's, which can then tell that it was passed.
const char* prepare_command(const Launch& what, rlim_t tasks) {
  reset_signals();
  umask(0077);
  if (setsid() < 0) return "start a session";
  for (int stream = 0; stream < 3; ++stream) {
    if (dup2(what.streams[stream], stream) < 0) return "redirect a stream";
  }
  lower_limit(RLIMIT_CORE, 0);
  lower_limit(RLIMIT_NOFILE, kOpenFiles);
  lower_limit(RLIMIT_FSIZE, what.limits.output + 1);
  lower_limit(RLIMIT_NPROC, tasks);
  // Ends a spinning process even if the grader itself is killed.
  lower_limit(RLIMIT_CPU, rlim_t(std::ceil(what.limits.seconds) + 1) * what.limits.processes);
  return nullptr;
}

}  // namespace

pid_t launch(const Launch& what, const Confinement& confinement) {
  const std::array<const char*, 4> arguments{"sh", "-c", what.command.c_str(), nullptr};
  std::vector<const char*> environment(what.environment.size() + 1, nullptr);
  std::ranges::transform(what.environment, environment.begin(),
                         [](const std::string& entry) { return entry.c_str(); });

  rlim_t tasks = what.limits.processes + 1;
  Child child{confinement, [&] { return prepare_command(what, tasks); },
              [&] {
                if (chdir(what.folder.c_str()) != 0) return "enter its folder";
                prctl(PR_SET_PDEATHSIG, SIGKILL);
                closefrom(3);
                execve("/bin/sh", const_cast<char* const*>(arguments.data()),
                       const_cast<char* const*>(environment.data()));
                return "run /bin/sh";
              }};
  if (confinement.user) return start(child, 0);
  // The kernel counts processes by user, but apart for each user namespace.
  if (!confinement.filter.empty()) {
    if (const pid_t pid = start(child, CLONE_NEWUSER); pid >= 0) return pid;
  }
  tasks += machine_tasks() + kSharedHeadroom;
  return start(child, 0);
}

std::optional<std::size_t> first_readable(std::span<const std::string> paths,
                                          const Confinement& confinement) {
  Child child{confinement, []() -> const char* { return nullptr; },
              [&]() -> const char* {
                std::optional<std::size_t>& found = child.findings.readable;
                for (std::size_t i = 0; i < paths.size() && !found; ++i) {
                  if (open(paths[i].c_str(), O_RDONLY | O_NONBLOCK | O_NOFOLLOW) >= 0) found = i;
                }
                return nullptr;
              }};
  int status = 0;
  if (waitpid(start(child, 0), &status, 0) < 0 || status != 0) {
    fail(Fault::internal, "the sandbox's probe was killed");
  }
  return child.findings.readable;
}

void await_launches() {
  const std::scoped_lock lock(launching);
}

}  // namespace pgon
