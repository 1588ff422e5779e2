#pragma once

#include <atomic>
#include <cstdint>

#include "engine/core/job.h"

namespace pgon {

// The bytes of memory that the machine has or, if that is less, the container.
std::int64_t usable_memory();

// The bytes of this process that are in memory now.
std::int64_t resident_memory();

// Throws Fault::over_limit if one job's `bytes` do not fit in `available`, of --max-memory.
void check_memory(std::int64_t bytes, std::int64_t available);

// The host of a job that has the memory to itself, and whose user stays to the end.
class SoleHost : public JobHost {
 public:
  explicit SoleHost(std::int64_t memory) : memory_(memory) {}

  void reserve(std::int64_t bytes) override { check_memory(reserved_ += bytes, memory_); }
  void check_wanted() override {}

 private:
  std::int64_t memory_;
  std::atomic<std::int64_t> reserved_ = 0;
};

}  // namespace pgon
