#include "engine/core/job.h"

#include <utility>

#include "engine/core/error.h"

namespace pgon {
namespace {

thread_local Job::Timer* running_timer = nullptr;

}  // namespace

Job::Job(const Limits& limits, ThreadPool* pool, JobHost* host)
    : limits_(limits), pool_(pool), host_(host) {}

void Job::check() const {
  if (std::chrono::duration<double>(Clock::now() - start_).count() > limits_.seconds) {
    fail(Fault::over_limit, "the work took longer than the limit of {} s (--max-seconds)",
         limits_.seconds);
  }
  if (host_ != nullptr) host_->check_wanted();
}

void Job::parallel_for(int count, const ThreadPool::Task& task) const {
  const auto checked = [&](int index, int slot) {
    check();
    task(index, slot);
  };
  if (pool_ != nullptr) {
    pool_->run(count, checked);
  } else {
    for (int index = 0; index < count; ++index) checked(index, 0);
  }
}

Job::Timer::Timer(Job& job, Stage stage)
    : total_(job.times_[int(stage)]), outer_(std::exchange(running_timer, this)) {}

Job::Timer::~Timer() {
  const Clock::duration elapsed = Clock::now() - start_;
  total_.fetch_add(elapsed.count(), std::memory_order_relaxed);
  if (outer_ != nullptr) outer_->start_ += elapsed;
  running_timer = outer_;
}

}  // namespace pgon
