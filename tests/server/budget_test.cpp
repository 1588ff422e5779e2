#include "server/system/budget.h"

#include <gtest/gtest.h>

#include <future>
#include <optional>

namespace pgon::test {
namespace {

TEST(Budget, OfTwoThatWaitForEachOtherOneYields) {
  Budget budget(10);
  std::optional<Budget::Share> first(std::in_place, budget);
  std::optional<Budget::Share> second(std::in_place, budget);
  const auto forever = [] { return true; };
  ASSERT_TRUE(first->take(4, 0, forever));
  ASSERT_TRUE(second->take(4, 0, forever));
  const auto grow = [&](std::optional<Budget::Share>* share) {
    const bool taken = (*share)->take(4, 0, forever);
    share->reset();
    return taken;
  };
  auto other = std::async(std::launch::async, grow, &second);
  const bool taken = grow(&first);
  EXPECT_NE(taken, other.get());
  EXPECT_EQ(budget.used(), 0);
}

}  // namespace
}  // namespace pgon::test
