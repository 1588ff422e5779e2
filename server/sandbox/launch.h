#pragma once

#include <linux/filter.h>
#include <sys/types.h>

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "api/grading/runner.h"
#include "server/sandbox/job_user.h"

// Starting a process under the sandbox's restrictions.

namespace pgon {

// Left empty, it confines nothing.
struct Confinement {
  Owner user;
  int ruleset = -1;  // Landlock's
  std::span<const sock_filter> filter;
};

struct Launch {
  std::string command;  // for /bin/sh
  std::string folder;
  std::vector<std::string> environment;
  std::array<int, 3> streams;
  RunLimits limits;
};

// Starts the command as the leader of a new session and returns its process id.
pid_t launch(const Launch& what, const Confinement& confinement);

// The first of `paths` that a confined process can open.
std::optional<std::size_t> first_readable(std::span<const std::string> paths,
                                          const Confinement& confinement);

// Call this between writing a program and running it. A process that another thread is starting
// holds all our descriptors for a moment, and Linux runs no file that is open for writing.
void await_launches();

}  // namespace pgon
