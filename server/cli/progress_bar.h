#pragma once

#include <cstddef>
#include <mutex>

namespace pgon {

// A line on stderr that fills as cases are done, if stderr is a terminal. It is wiped at the end.
class ProgressBar {
 public:
  explicit ProgressBar(std::size_t total);
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  // Any thread may call this.
  void advance(std::size_t cases);

 private:
  std::mutex mutex_;
  bool shown_;
  std::size_t total_;
  std::size_t done_ = 0;
};

}  // namespace pgon
