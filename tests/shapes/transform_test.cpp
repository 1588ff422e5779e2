#include <gtest/gtest.h>

#include "tests/shapes/asking.h"

namespace pgon::test {
namespace {

TEST(Group, AppliesTransformsInOrderAndCountsAsOneShape) {
  const auto spans = spans_of(list_of(scene_of(
      R"({"type":"group","transform":[{"rotate":90},{"translate":[20,1]}],"shapes":[
           {"points":[[0,0],[2,0],[2,1],[0,1]],"transform":[{"translate":[1,0]},{"scale":[1,3]}]},
           {"points":[[1,2],[2,2],[2,5],[1,5]]}]})")));
  EXPECT_EQ(spans, (std::vector<SpanList>{{{2, 15, 20}, {3, 17, 20}}}));
}

// The transform takes infinity from infinity.
TEST(Transform, ThatGivesNoNumberIsRefused) {
  EXPECT_THROW(list_of(R"({"shapes":[{"points":[[1e300,1e300],[1,1],[5,5]],
                           "transform":[{"matrix":[1e9,-1e9,0,0,0,0,0,0,0,0,1,0,0,0,0,1]}]}]})"),
               Error);
}

}  // namespace
}  // namespace pgon::test
