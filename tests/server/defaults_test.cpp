// The flags and suite.json spell their defaults out for users; the structs have them for code.

#include <gtest/gtest.h>

#include "api/grading/suite_config.h"
#include "server/cli/resource_flags.h"

namespace pgon::test {
namespace {

TEST(Defaults, OfTheFlagsAreThoseOfAJob) {
  const auto values = [](const Limits& limits) {
    const auto [body, side, pixels, vertices, nesting, reply, seconds] = limits;
    return std::tuple(body, side, pixels, vertices, nesting, reply, seconds);
  };
  EXPECT_EQ(values(limits_from(Options(resource_flags().flags, {}))), values({}));
}

TEST(Defaults, OfASuiteAreThoseOfARun) {
  const auto values = [](const RunLimits& limits) {
    const auto [seconds, memory, processes, output, network] = limits;
    return std::tuple(seconds, memory, processes, output, network);
  };
  EXPECT_EQ(values(parse_suite_config("{}", "suite.json").run_limits), values({}));
}

}  // namespace
}  // namespace pgon::test
