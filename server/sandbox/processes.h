#pragma once

#include <sys/types.h>

#include <cstdint>

// What /proc says about running processes.

namespace pgon {

struct Usage {
  int tasks = 0;  // processes and threads
  std::int64_t resident = 0;
  std::int64_t written = 0;  // to anything, deleted files and pipes too; 0 where /proc hides it
};

Usage group_usage(pid_t group);

// The processes and threads of all users.
int machine_tasks();

}  // namespace pgon
