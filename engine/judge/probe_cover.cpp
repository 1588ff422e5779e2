#include "engine/judge/probe_cover.h"

#include <algorithm>
#include <climits>

namespace pgon {
namespace {

// Sorts, and joins those that meet.
void unite(std::vector<Interval>& runs) {
  std::ranges::sort(runs, {}, &Interval::begin);
  std::size_t kept = 0;
  for (const Interval run : runs) {
    if (kept > 0 && run.begin <= runs[kept - 1].end) {
      runs[kept - 1].end = std::max(runs[kept - 1].end, run.end);
    } else {
      runs[kept++] = run;
    }
  }
  runs.resize(kept);
}

}  // namespace

void Cover::clear() {
  for (auto& line : lines_) line.clear();
  settled_ = true;
}

void Cover::add(const Cover& other) {
  for (int line = 0; line < kProbes; ++line) {
    for (const Interval run : other.lines_[line]) add(line, run);
  }
}

void Cover::settle() {
  if (!settled_) std::ranges::for_each(lines_, unite);
  settled_ = true;
}

ProbeSet Cover::probes_in(int x) const {
  constexpr std::size_t kFewRuns = 4;
  const int first = x * kProbes;
  const auto bits_before = [first](int probe) {
    return (std::uint64_t{1} << std::clamp(probe - first, 0, kProbes)) - 1;
  };
  ProbeSet probes;
  for (int line = 0; line < kProbes; ++line) {
    const std::vector<Interval>& runs = lines_[line];
    auto [run, end] = std::pair(runs.begin(), runs.end());
    // A run that misses the pixel adds no bit, so a few need no search.
    if (runs.size() > kFewRuns) {
      run = std::ranges::upper_bound(runs, first, {}, &Interval::end);
      end = std::find_if(run, end,
                         [first](Interval later) { return later.begin >= first + kProbes; });
    }
    for (; run != end; ++run) {
      probes.words[line / 4] |= (bits_before(run->end) ^ bits_before(run->begin))
                                << line % 4 * kProbes;
    }
  }
  return probes;
}

Interval Cover::next_full(int x) const {
  Interval full{x, INT_MAX};
  for (int line = 0, agreed = 0; agreed < kProbes; line = (line + 1) % kProbes) {
    const auto run =
        std::ranges::lower_bound(lines_[line], (full.begin + 1) * kProbes, {}, &Interval::end);
    if (run == lines_[line].end()) return {INT_MAX, INT_MAX};
    if (run->begin > full.begin * kProbes) {
      full = {ceil_div(run->begin, kProbes), INT_MAX};
      agreed = 0;
    } else {
      full.end = std::min(full.end, run->end / kProbes);
      ++agreed;
    }
  }
  return full;
}

}  // namespace pgon
