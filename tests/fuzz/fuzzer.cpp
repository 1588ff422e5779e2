// libFuzzer's way into the target that PGON_FUZZ_TARGET names.

#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include "tests/fuzz/targets.h"

namespace {

const pgon::fuzz::Target& chosen_target() {
  const char* const name = std::getenv("PGON_FUZZ_TARGET");
  for (const pgon::fuzz::Target& target : pgon::fuzz::targets()) {
    if (name != nullptr && target.name == name) return target;
  }
  throw std::invalid_argument("set PGON_FUZZ_TARGET to the name of a folder in tests/fuzz/seeds");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const pgon::fuzz::Target& target = chosen_target();
  target.run({reinterpret_cast<const char*>(data), size});
  return 0;
}
