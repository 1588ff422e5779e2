#include <gtest/gtest.h>

#include "tests/engine/drawing.h"

namespace pgon::test {
namespace {

struct Account : JobHost {
  void reserve(std::int64_t more) override { bytes += more; }
  void check_wanted() override {}

  std::int64_t bytes = 0;
};

// A surface of 20,000 faces, with small shapes before and after it.
std::int64_t charge_for(int before, int after) {
  std::string shapes;
  for (int i = -before; i <= after; ++i) {
    shapes += i == 0 ? R"({"type":"revolve","segments":10000,"points":[[1,0],[9,9],[5,20]]},)"
                     : R"({"type":"circle","center":[9,9],"radius":5,"segments":3},)";
  }
  shapes.pop_back();
  Job reading;
  const Scene scene = kJsonFormat.read(R"({"shapes":[)" + shapes + "]}", reading);
  Account account;
  Job job({}, nullptr, &account);
  build_display_list(scene, scene.settings, job);
  return account.bytes;
}

TEST(ListMemory, OneLargeShapeIsNotTakenForTheRule) {
  EXPECT_LT(charge_for(0, 20), 2 * charge_for(0, 0));
  EXPECT_LT(charge_for(300, 3000), 2 * charge_for(0, 0));
}

}  // namespace
}  // namespace pgon::test
