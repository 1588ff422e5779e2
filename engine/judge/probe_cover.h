#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/scene/grid.h"

// The points at which an audit probes pixels.

namespace pgon {

inline constexpr int kProbes = 16;  // along each side of a pixel

// Some of one pixel's probes, four lines to a word.
struct ProbeSet {
  std::array<std::uint64_t, 4> words{};

  bool none() const { return (words[0] | words[1] | words[2] | words[3]) == 0; }
  ProbeSet operator&(const ProbeSet& other) const {
    return {{words[0] & other.words[0], words[1] & other.words[1], words[2] & other.words[2],
             words[3] & other.words[3]}};
  }
};

// The probes of one row of pixels that something covers: runs along each line of probes.
class Cover {
 public:
  void clear();
  void add(int line, Interval run) {
    if (run.empty()) return;
    std::vector<Interval>& runs = lines_[line];
    settled_ = settled_ && (runs.empty() || runs.back().end < run.begin);
    runs.push_back(run);
  }
  void add(const Cover& other);
  // Must come between adding and asking.
  void settle();

  ProbeSet probes_in(int x) const;
  // The first run of pixels from x on whose probes are all covered. It starts at INT_MAX if there
  // is none.
  Interval next_full(int x) const;

 private:
  std::array<std::vector<Interval>, kProbes> lines_;
  bool settled_ = true;  // each line's runs are in order, and apart
};

}  // namespace pgon
