#include "engine/core/thread_pool.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <fstream>

namespace pgon {
namespace {

// The CPU quota in cores, rounded up, from cgroup v2 or v1; 0 where there is none.
long quota_cores() {
  long quota = 0;
  long period = 0;
  if (!(std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period)) {
    std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_quota_us") >> quota;
    std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? (quota + period - 1) / period : 0;
}

}  // namespace

int usable_cores() {
  cpu_set_t allowed;
  const bool known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
  const long cores = known ? CPU_COUNT(&allowed) : std::thread::hardware_concurrency();
  const long quota = quota_cores();
  return int(std::max(1L, quota > 0 ? std::min(cores, quota) : cores));
}

struct ThreadPool::Loop {
  const Task& task;
  int count;
  std::atomic<int> next = 0;
  std::atomic_flag failed;
  std::exception_ptr error;
  int slots = 1;  // guarded by the pool's mutex, like `helpers`
  int helpers = 0;

  void drain(int slot) {
    try {
      for (int index = next++; index < count; index = next++) task(index, slot);
    } catch (...) {
      next = count;
      if (!failed.test_and_set()) error = std::current_exception();
    }
  }
};

void ThreadPool::run(int count, const Task& task) {
  Loop loop{task, count};
  const bool shared = count > 1 && threads_ > 1;
  if (shared) {
    const std::scoped_lock lock(mutex_);
    while (std::ssize(workers_) < std::min(count, threads_) - 1) {
      workers_.emplace_back([this](const std::stop_token& stop) { work(stop); });
    }
    open_.push_back(&loop);
    offered_.notify_all();
  }
  loop.drain(0);
  if (shared) {
    std::unique_lock lock(mutex_);
    std::erase(open_, &loop);
    left_.wait(lock, [&] { return loop.helpers == 0; });
  }
  if (loop.error) std::rethrow_exception(loop.error);
}

void ThreadPool::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (offered_.wait(lock, stop, [&] { return !open_.empty(); })) {
    Loop& loop = *open_.front();
    open_.pop_front();
    const int slot = loop.slots++;
    if (loop.slots < std::min(loop.count, threads_)) open_.push_back(&loop);
    ++loop.helpers;
    lock.unlock();
    loop.drain(slot);
    lock.lock();
    if (--loop.helpers == 0) left_.notify_all();
  }
}

}  // namespace pgon
