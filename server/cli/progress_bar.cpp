#include "server/cli/progress_bar.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <string>

namespace pgon {

ProgressBar::ProgressBar(std::size_t total)
    : shown_(total > 0 && isatty(STDERR_FILENO)), total_(total) {
  advance(0);
}

ProgressBar::~ProgressBar() {
  if (shown_) std::fputs("\r\x1b[K", stderr);
}

void ProgressBar::advance(std::size_t cases) {
  constexpr std::size_t kWidth = 30;
  if (!shown_) return;
  const std::scoped_lock lock(mutex_);
  done_ += cases;
  fmt::print(stderr, "\rGrading [{:<{}}] {}/{} cases", std::string(kWidth * done_ / total_, '#'),
             kWidth, done_, total_);
}

}  // namespace pgon
