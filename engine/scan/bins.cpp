#include "engine/scan/bins.h"

#include <numeric>

namespace pgon {

Bins::Bins(Interval bins, std::span<const Interval> reach)
    : first_(bins.begin), ends_(bins.size() + 3) {
  // Changes of size are counted two places up. Summed twice, they are starts one place up, and
  // placing the numbers advances each start to its end.
  std::uint32_t* const ends = ends_.data();
  const int first = first_;
  for (std::uint32_t number = 0; number < reach.size(); ++number) {
    const Interval span = reach[number];
    if (span.size() > kMaxCopies) {
      tall_.push_back({number, span});
    } else if (!span.empty()) {
      ++ends[span.begin - first + 2];
      --ends[span.end - first + 2];
    }
  }
  std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
  std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
  numbers_.resize(ends_.back());
  for (std::uint32_t number = 0; number < reach.size(); ++number) {
    const Interval span = reach[number];
    if (span.empty() || span.size() > kMaxCopies) continue;
    // Whether a small thing reaches a second bin is a coin toss, so that takes no branch.
    std::uint32_t& low = ends[span.begin - first + 1];
    std::uint32_t& high = ends[span.end - first];
    const std::uint32_t low_slot = low;
    const std::uint32_t high_slot = high;
    numbers_[low_slot] = numbers_[high_slot] = number;
    low = low_slot + 1;
    high = high_slot + 1;
    for (int bin = span.begin + 1; bin < span.end - 1; ++bin)
      numbers_[ends[bin - first + 1]++] = number;
  }
  if (!tall_.empty()) bin_tall(bins.size());
}

void Bins::bin_tall(int bins) {
  const auto coarse = [](int begin, int end) {
    return Interval{begin / kBinsPerCoarse, (end - 1) / kBinsPerCoarse + 1};
  };
  Buffer<Interval> reach(tall_.size());
  for (std::size_t i = 0; i < tall_.size(); ++i) {
    reach[i] = coarse(tall_[i].reach.begin - first_, tall_[i].reach.end - first_);
  }
  coarse_ = std::make_unique<Bins>(coarse(0, bins), reach);
}

std::span<const std::uint32_t> Bins::find(int bin, Buffer<std::uint32_t>& scratch) const {
  const std::uint32_t* next = numbers_.data() + ends_[bin - first_];
  const std::uint32_t* const end = numbers_.data() + ends_[bin - first_ + 1];
  if (tall_.empty()) return {next, end};
  scratch.clear();
  Buffer<std::uint32_t> own;
  for (const std::uint32_t position : coarse_->find((bin - first_) / kBinsPerCoarse, own)) {
    const Tall& tall = tall_[position];
    if (!tall.reach.contains(bin)) continue;
    while (next != end && *next < tall.number) scratch.push_back(*next++);
    scratch.push_back(tall.number);
  }
  scratch.insert(scratch.end(), next, end);
  return scratch;
}

}  // namespace pgon
