#pragma once

#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "engine/core/job.h"

namespace pgon {

// Calls `make(index)` on the job's threads, and `take(index, result)` for one result at a time, in
// order. A result is taken as soon as those before it have been, so few exist at once.
template <class Make, class Take>
void make_in_order(const Job& job, int count, const Make& make, const Take& take) {
  using Result = decltype(make(0));
  std::vector<std::optional<Result>> waiting(count);
  std::mutex mutex;
  int next = 0;
  job.parallel_for(count, [&](int index, int /*slot*/) {
    Result made = make(index);
    std::unique_lock lock(mutex);
    waiting[index] = std::move(made);
    // While one is being taken its place is empty, which keeps the other threads out.
    for (; next < count && waiting[next]; ++next) {
      std::optional<Result> result = std::exchange(waiting[next], std::nullopt);
      const int taken = next;
      lock.unlock();
      take(taken, std::move(*result));
      lock.lock();
    }
  });
}

}  // namespace pgon
