#include "engine/scan/bins.h"

#include <numeric>

namespace pgon {

Bins::Bins(Interval bins, std::span<const Interval> reach)
    : first_(bins.begin), ends_(bins.size() + 2) {
  // Sizes are counted two places up. Summed, they are starts one place up, and placing the
  // numbers advances each start to its end.
  for (std::uint32_t number = 0; number < reach.size(); ++number) {
    const Interval span = reach[number];
    if (span.size() > kMaxCopies) {
      tall_.push_back({number, span});
    } else {
      for (int bin = span.begin; bin < span.end; ++bin) ++ends_[bin - first_ + 2];
    }
  }
  std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
  numbers_.resize(ends_.back());
  for (std::uint32_t number = 0; number < reach.size(); ++number) {
    const Interval span = reach[number];
    if (span.size() > kMaxCopies) continue;
    for (int bin = span.begin; bin < span.end; ++bin) numbers_[ends_[bin - first_ + 1]++] = number;
  }
}

std::span<const std::uint32_t> Bins::find(int bin, Buffer<std::uint32_t>& scratch) const {
  const std::uint32_t* next = numbers_.data() + ends_[bin - first_];
  const std::uint32_t* const end = numbers_.data() + ends_[bin - first_ + 1];
  if (tall_.empty()) return {next, end};
  scratch.clear();
  for (const Tall& tall : tall_) {
    if (!tall.reach.contains(bin)) continue;
    while (next != end && *next < tall.number) scratch.push_back(*next++);
    scratch.push_back(tall.number);
  }
  scratch.insert(scratch.end(), next, end);
  return scratch;
}

}  // namespace pgon
