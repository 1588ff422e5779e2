#pragma once

#include <sys/types.h>

#include <functional>

#include "api/grading/runner.h"

namespace pgon {

// Makes this process fit to supervise: it inherits what commands leave running, keeps its memory
// and environment from them, and turns SIGINT, SIGTERM and SIGHUP into an exception from
// `supervise`, so that nothing is left behind.
void become_supervisor();

// Waits until the command `leader` exits or passes a limit. On return, and on an exception, every
// process of its group is dead. Fills in the result's ending and code.
RunResult supervise(pid_t leader, const RunLimits& limits, const std::function<bool()>& disk_full);

}  // namespace pgon
