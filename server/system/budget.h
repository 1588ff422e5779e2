#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>

namespace pgon {

// A fixed amount of something, such as memory, that requests take bit by bit and keep to their end.
class Budget {
 public:
  explicit Budget(std::int64_t capacity) : capacity_(capacity) {}

  std::int64_t capacity() const { return capacity_; }
  std::int64_t used() const;

  // One request's part. Several threads may take at once.
  class Share {
   public:
    explicit Share(Budget& budget) : budget_(budget) {}
    ~Share() { keep_only(0); }
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;

    // Takes `amount` once that leaves `spare` for others. It returns false when `keep_waiting`,
    // which is asked many times a second, says no, or at once if this wait would close a deadlock.
    bool take(std::int64_t amount, std::int64_t spare, const std::function<bool()>& keep_waiting);
    // Gives back the rest. No thread may be taking.
    void keep_only(std::int64_t amount);

    std::int64_t held() const { return held_.load(std::memory_order_relaxed); }

   private:
    Budget& budget_;
    std::mutex taking_;
    std::atomic<std::int64_t> held_ = 0;
  };

 private:
  std::int64_t capacity_;
  mutable std::mutex mutex_;
  std::condition_variable released_;
  std::int64_t used_ = 0;
  std::int64_t stuck_ = 0;  // the part of `used_` whose holders are waiting for more
};

}  // namespace pgon
