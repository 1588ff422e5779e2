#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace pgon {

// The cores that this process may use, by CPU affinity and cgroup quota.
int usable_cores();

// Runs loops on the calling thread and whichever workers are free. The caller always takes part,
// so a loop never waits behind another, and loops may nest. Workers start at first need.
class ThreadPool {
 public:
  // `slot` is below threads() and belongs to one thread for the whole loop: an index for scratch.
  using Task = std::function<void(int index, int slot)>;

  explicit ThreadPool(int threads) : threads_(threads) {}

  int threads() const { return threads_; }

  // Calls `task` for each index below `count`, handed out in order. The first exception stops the
  // loop and is rethrown here.
  void run(int count, const Task& task);

 private:
  struct Loop;

  void work(const std::stop_token& stop);

  int threads_;
  std::mutex mutex_;
  std::condition_variable_any offered_;
  std::condition_variable left_;
  std::deque<Loop*> open_;  // loops that can use another thread
  std::vector<std::jthread> workers_;
};

}  // namespace pgon
