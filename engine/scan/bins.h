#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/core/buffer.h"
#include "engine/scene/grid.h"

namespace pgon {

// Finds, among numbered things that each reach an interval of bins, those in one bin.
class Bins {
 public:
  Bins() = default;
  // `reach` has an interval for each thing, empty or inside `bins`.
  Bins(Interval bins, std::span<const Interval> reach);

  // The numbers of the things in `bin`, ascending. The result may live in `scratch`.
  std::span<const std::uint32_t> find(int bin, Buffer<std::uint32_t>& scratch) const;

 private:
  // A thing that reaches more bins is found through coarser ones, which keeps the memory
  // proportional to the number of things, and the time to the number that are found.
  static constexpr int kMaxCopies = 8;
  static constexpr int kBinsPerCoarse = 4;

  struct Tall {
    std::uint32_t number;
    Interval reach;
  };

  void bin_tall(int bins);

  int first_ = 0;
  std::vector<std::uint32_t> ends_;  // bin b has numbers_[ends_[b]] up to numbers_[ends_[b + 1]]
  Buffer<std::uint32_t> numbers_;
  std::vector<Tall> tall_;
  std::unique_ptr<Bins> coarse_;  // of positions in `tall_`; null if that is empty
};

}  // namespace pgon
