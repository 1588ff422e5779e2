#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>

#include "engine/core/limits.h"
#include "engine/core/thread_pool.h"

namespace pgon {

enum class Stage { parse, raster, encode };

// Whoever runs a job beside others: a server that shares out memory and watches its client.
// Both calls may come from several threads at once.
class JobHost {
 public:
  virtual ~JobHost() = default;
  // Waits until the job may take `bytes` more, which it keeps to its end, or throws.
  virtual void reserve(std::int64_t bytes) = 0;
  // Throws if nobody wants the result any more.
  virtual void check_wanted() = 0;
};

// One piece of work with its limits, deadline, threads and timings. Every stage takes it, and
// checks it for each band and every few thousand items.
class Job {
 public:
  using Clock = std::chrono::steady_clock;

  // Without a pool everything runs on the calling thread. The deadline counts from here.
  explicit Job(const Limits& limits = {}, ThreadPool* pool = nullptr, JobHost* host = nullptr);
  // One of many parts of `whole`, which gets the part's timings and memory back when it ends.
  explicit Job(Job* whole);
  ~Job();
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  const Limits& limits() const { return limits_; }
  int threads() const { return pool_ != nullptr ? pool_->threads() : 1; }

  // Throws once the deadline has passed or the job is no longer wanted.
  void check() const;
  // `check`, but only at every few thousandth value of a loop's counter.
  void check_at(std::uint64_t counter) const {
    if (counter % 4096 == 4095) check();
  }
  // Accounts for memory that is about to be taken.
  void reserve(std::int64_t bytes) const;
  // ThreadPool::run, with a `check` before each index.
  void parallel_for(int count, const ThreadPool::Task& task) const;

  // Summed over threads.
  Clock::duration time_in(Stage stage) const { return Clock::duration(times_[int(stage)]); }

  // Adds its lifetime to a stage. An inner timer pauses the outer one on the same thread, or does
  // nothing if their stage is the same.
  class Timer {
   public:
    Timer(Job& job, Stage stage);
    ~Timer();
    Timer(const Timer&) = delete;
    Timer& operator=(const Timer&) = delete;

   private:
    std::atomic<Clock::rep>& total_;
    Timer* outer_;
    Clock::time_point start_;
  };

 private:
  Limits limits_;
  ThreadPool* pool_;
  JobHost* host_;
  Job* whole_ = nullptr;
  mutable std::atomic<std::int64_t> reserved_ = 0;  // by a part
  mutable std::atomic<std::int64_t> spare_ = 0;     // what ended parts have left to a whole
  Clock::time_point start_ = Clock::now();
  std::array<std::atomic<Clock::rep>, 3> times_{};
};

}  // namespace pgon
