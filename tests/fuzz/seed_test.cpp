#include <gtest/gtest.h>

#include "tests/fuzz/targets.h"
#include "tests/support/files.h"

namespace pgon::test {
namespace {

TEST(FuzzSeeds, EveryTargetSurvivesItsSeeds) {
  for (const fuzz::Target& target : fuzz::targets()) {
    const auto folder = source_path("tests/fuzz/seeds") / target.name;
    ASSERT_FALSE(std::filesystem::is_empty(folder)) << folder;
    for (const auto& seed : std::filesystem::directory_iterator(folder)) {
      EXPECT_NO_THROW(target.run(read_file(seed))) << seed;
    }
  }
}

}  // namespace
}  // namespace pgon::test
