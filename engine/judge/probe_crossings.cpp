#include "engine/judge/probe_crossings.h"

#include <algorithm>

#include "engine/scan/edge.h"

namespace pgon {
namespace {

constexpr Fixed kProbeStep = kGrid / kProbes;

// A quotient rounded down, and what that leaves.
struct Division {
  Fixed quotient, remainder;
};

template <class T>
Division divide(T dividend, Fixed divisor) {
  const T quotient = floor_div<T>(dividend, divisor);
  return {Fixed(quotient), Fixed(dividend - quotient * divisor)};
}

}  // namespace

void ProbeCrossings::cut(const DisplayList& list, std::span<const Side> sides, int y) {
  tracks_.clear();
  for (const Side side : sides) {
    const FixedPoint from = list.vertices[side.from];
    const FixedPoint to = list.vertices[side.to];
    const bool down = from.y < to.y;
    add_edge(list, down ? from : to, down ? to : from, y, down ? 1 : -1);
  }
}

// As for an Edge: where x is N / rise, the probe is ceil(M / rise) with M = ceil(N / kProbeStep),
// and each line adds the run to M.
void ProbeCrossings::add_edge(const DisplayList& list, FixedPoint top, FixedPoint bottom, int y,
                              int direction) {
  const auto first_line = [&](Fixed height) {
    const Fixed line = ceil_div(height + list.sampling.y_tie - y * kGrid, kProbeStep);
    return int(std::clamp<Fixed>(line, 0, kProbes));
  };
  const Interval lines{first_line(top.y), first_line(bottom.y)};
  if (lines.empty()) return;
  const auto [n, rise] = exact_crossing(top, bottom, y * kGrid + lines.begin * kProbeStep);
  const auto first_probe = [&](auto exact) {
    return divide(ceil_div<decltype(exact)>(exact + list.sampling.x_tie, kProbeStep) + rise - 1,
                  rise);
  };
  constexpr Fixed kFits = Fixed{1} << 62;
  Division at = -kFits < n && n < kFits ? first_probe(Fixed(n)) : first_probe(n);
  const Division step = divide(bottom.x - top.x, rise);
  const Fixed end = Fixed{list.width} * kProbes;
  Track& track = tracks_.emplace_back();
  track.lines = lines;
  track.direction = direction;
  for (int line = lines.begin; line < lines.end; ++line) {
    track.probes[line] = int(std::min(std::max<Fixed>(at.quotient, 0), end));
    // A carry is a coin toss, so it takes no branch.
    const Fixed carry = (rise - 1 - at.remainder - step.remainder) >> 63;
    at = {at.quotient + step.quotient - carry, at.remainder + step.remainder - (rise & carry)};
  }
}

void ProbeCrossings::add_insides(FillRule rule, Cover& cover) {
  // An outline is closed, so two edges cross the same lines.
  if (tracks_.size() == 2) {
    for (int line = tracks_[0].lines.begin; line < tracks_[0].lines.end; ++line) {
      const auto [one, other] = std::pair(tracks_[0].probes[line], tracks_[1].probes[line]);
      cover.add(line, {std::min(one, other), std::max(one, other)});
    }
    return;
  }
  for (int line = 0; line < kProbes; ++line) {
    crossings_.clear();
    for (const Track& track : tracks_) {
      if (track.lines.contains(line)) crossings_.emplace_back(track.probes[line], track.direction);
    }
    std::ranges::sort(crossings_);
    int count = 0;
    for (std::size_t i = 0; i + 1 < crossings_.size(); ++i) {
      count += crossings_[i].second;
      if (is_inside(rule, count)) cover.add(line, {crossings_[i].first, crossings_[i + 1].first});
    }
  }
}

}  // namespace pgon
