#include "server/system/budget.h"

#include <chrono>

namespace pgon {

std::int64_t Budget::used() const {
  const std::scoped_lock lock(mutex_);
  return used_;
}

void Budget::Share::keep_only(std::int64_t amount) {
  if (held() <= amount) return;
  const std::scoped_lock lock(budget_.mutex_);
  budget_.used_ -= held_.exchange(amount) - amount;
  budget_.released_.notify_all();
}

bool Budget::Share::take(std::int64_t amount, std::int64_t spare,
                         const std::function<bool()>& keep_waiting) {
  const std::scoped_lock one_at_a_time(taking_);
  std::unique_lock lock(budget_.mutex_);
  const std::int64_t room = budget_.capacity_ - spare - amount;
  if (budget_.used_ > room) {
    // Even if every running holder finished, those that wait would hold too much: one must yield.
    if (held() > 0 && budget_.stuck_ + held() > room) return false;
    budget_.stuck_ += held();
    while (budget_.used_ > room && keep_waiting()) {
      budget_.released_.wait_for(lock, std::chrono::milliseconds(50));
    }
    budget_.stuck_ -= held();
    if (budget_.used_ > room) return false;
  }
  budget_.used_ += amount;
  held_ += amount;
  return true;
}

}  // namespace pgon
