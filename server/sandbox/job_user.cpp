#include "server/sandbox/job_user.h"

#include <pwd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <random>

#include "engine/core/error.h"

namespace pgon {
namespace {

// Ids that neither Debian nor systemd hands out, within the 65,536 that a container maps.
constexpr uid_t kFirstId = 60'578;
constexpr uid_t kIds = 606;

bool has_account(uid_t id) {
  passwd account{};
  passwd* found = nullptr;
  std::array<char, 4096> strings{};
  getpwuid_r(id, &account, strings.data(), strings.size(), &found);
  return found != nullptr;
}

// An abstract socket's name is a lock that needs no file and ends with its holder.
bool lock_id(const Descriptor& lock, uid_t id) {
  sockaddr_un address{.sun_family = AF_UNIX};
  fmt::format_to(&address.sun_path[1], "pgon-job-user-{}", id);
  return bind(lock.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

}  // namespace

JobUser::JobUser() : lock_(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  // Containers on one host share a user's count of processes but not the locks, so each starts
  // somewhere else. Taking ids in turn keeps one job from owning what the last left in /tmp.
  static std::atomic<uid_t> next = std::random_device()();
  for (uid_t tried = 0; tried < kIds; ++tried) {
    id_ = kFirstId + next++ % kIds;
    if (!has_account(id_) && lock_id(lock_, id_)) return;
  }
  fail(Fault::internal, "no user id from {} to {} is free for the sandbox", kFirstId,
       kFirstId + kIds - 1);
}

// Bare system calls, since libc's wrappers change the ids of every thread.
ActingAs::ActingAs(Owner user) : user_(user) {
  if (!user) return;
  own_group_ = getegid();
  if (syscall(SYS_setresgid, -1, *user, -1) != 0 || syscall(SYS_setresuid, -1, *user, -1) != 0) {
    fail(Fault::internal, "the sandbox cannot change to the user id {}: {}", *user,
         std::strerror(errno));
  }
}

ActingAs::~ActingAs() {
  if (!user_) return;
  syscall(SYS_setresuid, -1, 0, -1);
  syscall(SYS_setresgid, -1, own_group_, -1);
}

}  // namespace pgon
