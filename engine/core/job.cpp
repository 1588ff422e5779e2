#include "engine/core/job.h"

#include <algorithm>

#include "engine/core/error.h"

namespace pgon {
namespace {

thread_local Job::Timer* running_timer = nullptr;

}  // namespace

Job::Job(const Limits& limits, ThreadPool* pool, JobHost* host)
    : limits_(limits), pool_(pool), host_(host) {}

Job::Job(Job* whole)
    : limits_(whole->limits_),
      pool_(whole->pool_),
      host_(whole->host_),
      whole_(whole),
      start_(whole->start_) {}

Job::~Job() {
  if (whole_ == nullptr) return;
  whole_->spare_ += reserved_;
  for (std::size_t stage = 0; stage < times_.size(); ++stage)
    whole_->times_[stage] += times_[stage];
}

void Job::reserve(std::int64_t bytes) const {
  if (host_ == nullptr) return;
  std::int64_t spare = spare_;
  while (spare > 0 && !spare_.compare_exchange_weak(spare, spare - std::min(spare, bytes))) {
  }
  const std::int64_t more = bytes - std::min(spare, bytes);
  if (more == 0) return;
  if (whole_ != nullptr) {
    whole_->reserve(more);
    reserved_ += more;
  } else {
    host_->reserve(more);
  }
}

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

Job::Timer::Timer(Job& job, Stage stage) : total_(job.times_[int(stage)]), outer_(running_timer) {
  if (outer_ != nullptr && &outer_->total_ == &total_) return;
  running_timer = this;
  start_ = Clock::now();
}

Job::Timer::~Timer() {
  if (running_timer != this) return;
  const Clock::duration elapsed = Clock::now() - start_;
  total_.fetch_add(elapsed.count(), std::memory_order_relaxed);
  if (outer_ != nullptr) outer_->start_ += elapsed;
  running_timer = outer_;
}

}  // namespace pgon
