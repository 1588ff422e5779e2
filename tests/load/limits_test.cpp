// The default limits that take too much time and memory for CI to reach.

#include <gtest/gtest.h>

#include "tests/server/problem.h"

namespace pgon::test {
namespace {

TEST(LargeLimits, EightMillionVerticesPassAndOneMoreDoesNot) {
  const TestServer server("--max-memory 1G");
  const auto polygon = [&](int vertices) {
    std::string text = std::to_string(vertices) + "\n";
    for (int i = 0; i < vertices; ++i) text += i % 2 == 0 ? "1 1\n" : "2 1\n";
    return server.post("/v1/render", text);
  };
  EXPECT_EQ(polygon(8'000'000).status, 200);
  EXPECT_TRUE(is_problem(polygon(8'000'001), 413, "--max-vertices"));
}

// Stripes make most of the reply, and the shape's name makes up the rest.
TEST(LargeLimits, AReplyOf256MiBPassesAndOneByteMoreDoesNot) {
  const TestServer server("--max-memory 1536M");
  const auto stripes = [&](std::size_t letters) {
    return server.post("/v1/spans",
                       R"({"width":16384,"height":1840,"shapes":[{"pattern":["10"],"name":")" +
                           std::string(letters, 'a') +
                           R"(","points":[[0,0],[16384,0],[16384,1840],[0,1840]]}]})");
  };
  constexpr std::size_t kLimit = 256 << 20;
  const std::size_t least = stripes(1).body.size();
  ASSERT_GT(least, kLimit - (32 << 20));
  EXPECT_EQ(stripes(1 + kLimit - least).body.size(), kLimit);
  EXPECT_TRUE(is_problem(stripes(2 + kLimit - least), 413, "--max-reply"));
}

}  // namespace
}  // namespace pgon::test
