#pragma once

#include <cstdint>

#include "engine/core/limits.h"
#include "server/cli/command.h"

// The flags for threads and limits, which every command that renders takes.

namespace pgon {

FlagGroup resource_flags();

Limits limits_from(const Options& flags);
int threads_from(const Options& flags);
std::int64_t memory_from(const Options& flags);

}  // namespace pgon
