#pragma once

#include <string>
#include <string_view>

#include "api/operations/operation.h"
#include "engine/core/limits.h"

// The files that a command line names. The path "-" is standard input or output.

namespace pgon {

// A whole file, pipe or device, as an input without a role.
Input read_input(const std::string& path, const Limits& limits);

// A regular file is replaced in one step, through any symbolic links and keeping its mode, so that
// it is never half written. A device, a pipe or the process's own output is just written to.
void write_output(const std::string& path, std::string_view bytes);

}  // namespace pgon
