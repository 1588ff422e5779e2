#include "engine/scan/bins.h"

#include <gtest/gtest.h>

#include <random>

namespace pgon::test {
namespace {

TEST(Bins, FindThingsOfEveryHeightInOrder) {
  std::mt19937 random(1);
  for (const Interval all : {Interval{0, 9}, Interval{7, 70}, Interval{3, 2051}}) {
    std::vector<Interval> reach(400);
    for (Interval& one : reach) {
      one.begin = all.begin + int(random() % all.size());
      one.end = std::min(all.end, one.begin + int(random() % (2 << random() % 12)));
    }
    const Bins bins(all, reach);
    Buffer<std::uint32_t> scratch;
    for (int bin = all.begin; bin < all.end; ++bin) {
      std::vector<std::uint32_t> expected;
      for (std::uint32_t number = 0; number < reach.size(); ++number) {
        if (reach[number].contains(bin)) expected.push_back(number);
      }
      const std::span<const std::uint32_t> found = bins.find(bin, scratch);
      ASSERT_EQ(std::vector(found.begin(), found.end()), expected) << bin;
    }
  }
}

}  // namespace
}  // namespace pgon::test
