// Outlines so long that threads share them.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "engine/core/error.h"
#include "tests/engine/drawing.h"

namespace pgon::test {
namespace {

// Three sides of the box from (-5, 2) to (8, 7), in 12,000 steps each, and then `last`.
std::string three_sides(const std::string& last = "[-5,7]") {
  std::string points;
  for (int i = 0; i < 12'000; ++i) points += fmt::format("[{},2],", -5 + i * 13 / 12'000.0);
  for (int i = 0; i < 12'000; ++i) points += fmt::format("[8,{}],", 2 + i * 5 / 12'000.0);
  for (int i = 0; i < 12'000; ++i) points += fmt::format("[{},7],", 8 - i * 13 / 12'000.0);
  return R"("points":[)" + points + last + "]";
}

TEST(LongOutline, IsWholeAmongOtherShapes) {
  const std::string triangle =
      R"({"points":[[1,1],[1,3],[3,1]],"colors":["ff0000","00ff00","0000ff"]})";
  ThreadPool pool(3);
  const DisplayList list =
      list_of(fmt::format(R"({{"shapes":[{0},{{{1}}},{{"type":"polyline",{2}}},{0}]}})", triangle,
                          three_sides(), three_sides("[-5,7],[0,7],[3,7],[3,9]")),
              &pool);
  const SpanList corner{{1, 1, 3}, {2, 1, 2}};
  const SpanList box{{2, 0, 8}, {3, 0, 8}, {4, 0, 8}, {5, 0, 8}, {6, 0, 8}};
  const SpanList line{{2, 0, 9}, {3, 8, 9}, {4, 8, 9}, {5, 8, 9},
                      {6, 8, 9}, {7, 0, 9}, {8, 3, 4}, {9, 3, 4}};
  EXPECT_EQ(spans_of(list), (std::vector{corner, box, line, corner}));
}

TEST(LongOutline, NamesThePointThatDoesNotFit) {
  const std::string json = R"({"shapes":[{)" + three_sides("[2e6,7]") + "}]}";
  EXPECT_THAT([&] { list_of(json); }, testing::Throws<Error>(testing::Field(
                                          &Error::place, testing::Field(&Place::point, 36'000U))));
}

}  // namespace
}  // namespace pgon::test
