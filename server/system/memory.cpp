#include "server/system/memory.h"

#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "engine/core/error.h"

namespace pgon {

std::int64_t usable_memory() {
  const std::int64_t machine = std::int64_t(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  std::int64_t container = 0;
  if (!(std::ifstream("/sys/fs/cgroup/memory.max") >> container)) {
    std::ifstream("/sys/fs/cgroup/memory/memory.limit_in_bytes") >> container;
  }
  return container > 0 ? std::min(machine, container) : machine;
}

std::int64_t resident_memory() {
  std::int64_t mapped = 0;
  std::int64_t resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  return resident * sysconf(_SC_PAGESIZE);
}

void check_memory(std::int64_t bytes, std::int64_t available) {
  if (bytes <= available) return;
  fail(Fault::over_limit, "the work needs more than the limit of {} bytes of memory (--max-memory)",
       available);
}

}  // namespace pgon
