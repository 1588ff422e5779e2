#pragma once

#include <linux/filter.h>

#include <vector>

namespace pgon {

// What the filter must ban because nothing else in the sandbox does.
struct FilterPolicy {
  bool network = false;          // leave the internet open
  bool shares_user = false;      // the grader's own processes and files have the job's user
  bool signals_open = false;     // and Landlock cannot keep signals inside the sandbox
  bool truncation_open = false;  // nor guard truncate(2)
};

// A seccomp program, compiled once so that starting a run only has to load it. Banned calls fail
// rather than kill, since Java, for one, tries some at every start.
std::vector<sock_filter> compile_syscall_filter(const FilterPolicy& policy);

}  // namespace pgon
