#pragma once

#include <cstdint>

namespace pgon {

// The bytes of memory that the machine has or, if that is less, the container.
std::int64_t usable_memory();

// The bytes of this process that are in memory now.
std::int64_t resident_memory();

// Throws Fault::over_limit if one job's `bytes` do not fit in `available`, of --max-memory.
void check_memory(std::int64_t bytes, std::int64_t available);

}  // namespace pgon
