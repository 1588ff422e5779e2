#include "server/sandbox/syscall_filter.h"

#include <fcntl.h>
#include <linux/sockios.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <initializer_list>
#include <memory>

#include "api/formats/files.h"
#include "engine/core/error.h"

namespace pgon {
namespace {

// Tests the bits `mask` of an argument. By default those of an int, as the kernel ignores the rest.
scmp_arg_cmp argument_is(unsigned index, scmp_datum_t value, scmp_datum_t mask = 0xffffffff) {
  return {index, SCMP_CMP_MASKED_EQ, mask, value};
}

class Filter {
 public:
  // A tree, not a list: at each load the kernel runs the filter on every call that there is.
  Filter() { seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, 2); }

  // Makes the calls return `error` without running, under the conditions if there are any. A call
  // that this architecture lacks needs no rule.
  void answer(int error, std::initializer_list<const char*> calls,
              std::initializer_list<scmp_arg_cmp> conditions = {}) {
    for (const char* call : calls) {
      const int number = seccomp_syscall_resolve_name(call);
      if (number < 0) continue;
      if (seccomp_rule_add_array(context_.get(), SCMP_ACT_ERRNO(error), number, conditions.size(),
                                 conditions.begin()) != 0) {
        fail(Fault::internal, "cannot ban the system call {}", call);
      }
    }
  }

  std::vector<sock_filter> compile() const {
    const Descriptor file(memfd_create("filter", MFD_CLOEXEC));
    if (!file || seccomp_export_bpf(context_.get(), file.get()) != 0) {
      fail_system("compile", "the system call filter");
    }
    lseek(file.get(), 0, SEEK_SET);
    const std::string bytes = read_all(file, "the system call filter");
    std::vector<sock_filter> program(bytes.size() / sizeof(sock_filter));
    std::memcpy(program.data(), bytes.data(), bytes.size());
    return program;
  }

 private:
  std::unique_ptr<void, void (*)(void*)> context_{seccomp_init(SCMP_ACT_ALLOW), seccomp_release};
};

void ban_sockets(Filter& filter, bool network) {
  if (network) {
    filter.answer(EPERM, {"socket"}, {argument_is(0, AF_UNIX)});
    filter.answer(EPERM, {"socket"}, {{0, SCMP_CMP_GT, AF_NETLINK, 0}});
  } else {
    filter.answer(EPERM, {"socket"});
  }
  // Toolchains need connected pairs, but one end of a datagram pair can send to any local socket.
  for (const int type : {SOCK_DGRAM, SOCK_RAW}) {
    filter.answer(EPERM, {"socketpair"}, {argument_is(1, type, 0xf)});
  }
  filter.answer(ENOSYS, {"io_uring_setup"});  // a ring opens sockets without the call
}

// The supervisor finds and kills a run by its process group, and measures it through /proc.
void ban_evasion(Filter& filter) {
  filter.answer(0, {"setsid", "setpgid"});  // ninja and `timeout` go on if these seem to work
  filter.answer(EPERM, {"prctl"}, {argument_is(0, PR_SET_DUMPABLE)});
  filter.answer(ENOSYS, {"memfd_create", "memfd_secret", "shmget", "shmat", "shmctl", "msgget",
                         "msgsnd", "msgrcv", "msgctl", "semget", "semop", "semtimedop", "semctl",
                         "mq_open", "mq_unlink"});
  filter.answer(EOPNOTSUPP, {"fallocate"});
}

void ban_kernel_services(Filter& filter) {
  filter.answer(EPERM, {"ptrace", "process_vm_readv", "process_vm_writev", "pidfd_getfd", "unshare",
                        "setns", "bpf", "perf_event_open", "userfaultfd", "add_key", "request_key",
                        "keyctl", "syslog"});
  filter.answer(EPERM, {"clone"}, {argument_is(0, CLONE_NEWUSER, CLONE_NEWUSER)});
  filter.answer(ENOSYS, {"clone3"});  // a filter cannot see its flags; libc then uses clone
}

void ban_acting_on_others(Filter& filter) {
  filter.answer(
      EPERM,
      {"prlimit64", "sched_setaffinity", "sched_setscheduler", "sched_setparam", "sched_setattr"},
      {{0, SCMP_CMP_NE, 0, 0}});
  filter.answer(EPERM, {"setpriority", "ioprio_set"});
  filter.answer(EOPNOTSUPP, {"setxattr", "lsetxattr", "fsetxattr"});
}

void ban_signals(Filter& filter) {
  filter.answer(EPERM, {"kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo",
                        "pidfd_send_signal"});
  for (const int command : {F_SETOWN, F_SETOWN_EX}) {
    filter.answer(EPERM, {"fcntl"}, {argument_is(1, command)});
  }
  for (const int request : {FIOSETOWN, SIOCSPGRP}) {
    filter.answer(EPERM, {"ioctl"}, {argument_is(1, request)});
  }
}

void ban_truncation(Filter& filter) {
  filter.answer(EPERM, {"truncate"});
  // Linux truncates even a file that is not opened for writing.
  for (const int access : {O_RDONLY, O_ACCMODE}) {
    filter.answer(EPERM, {"open"}, {argument_is(1, O_TRUNC | access, O_TRUNC | O_ACCMODE)});
    filter.answer(EPERM, {"openat"}, {argument_is(2, O_TRUNC | access, O_TRUNC | O_ACCMODE)});
  }
  filter.answer(ENOSYS, {"openat2"});
}

}  // namespace

std::vector<sock_filter> compile_syscall_filter(const FilterPolicy& policy) {
  Filter filter;
  ban_sockets(filter, policy.network);
  ban_evasion(filter);
  ban_kernel_services(filter);
  if (policy.shares_user) ban_acting_on_others(filter);
  if (policy.signals_open) ban_signals(filter);
  if (policy.truncation_open) ban_truncation(filter);
  return filter.compile();
}

}  // namespace pgon
