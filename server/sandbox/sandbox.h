#pragma once

#include <memory>
#include <string>
#include <vector>

#include "api/grading/runner.h"

namespace pgon {

struct SandboxOptions {
  bool confined = true;              // if not, programs still get a scratch folder and their limits
  std::vector<std::string> secrets;  // files and folders that no submission may read
  std::vector<std::string> read_paths;  // beside the system's folders and the toolchains on PATH
};

// A Runner on what this machine offers: a user for each job when we are root, Landlock where the
// kernel has it, and always seccomp. Throws, saying what to do, if a secret can be read from
// inside.
std::unique_ptr<Runner> make_sandbox(const SandboxOptions& options);

}  // namespace pgon
