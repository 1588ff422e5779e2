#pragma once

#include <span>
#include <string>
#include <vector>

#include "api/grading/runner.h"

// What compilers and interpreters need in order to work inside the sandbox.

namespace pgon {

// The system's folders and the toolchains on PATH. Where one of `secrets`, which are canonical
// paths, lies in such a folder, everything around it is listed instead.
std::vector<std::string> toolchain_paths(std::span<const std::string> secrets);

// The whole environment of a command, as NAME=VALUE. Little of the grader's own gets through.
std::vector<std::string> command_environment(const std::string& home, const std::string& temporary,
                                             const RunLimits& limits);

// Takes out the line with which Java acknowledges that environment.
void drop_toolchain_noise(std::string& log);

}  // namespace pgon
