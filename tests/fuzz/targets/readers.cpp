// The file readers, each behind the operation that users reach it by, and the table of targets.

#include <algorithm>
#include <array>

#include "api/operations/operation.h"
#include "engine/core/error.h"
#include "tests/fuzz/targets.h"

namespace pgon::fuzz {
namespace {

// Small, so that the time goes into reading rather than drawing.
constexpr Limits kLimits{.side = 256, .pixels = 1 << 14, .vertices = 4096, .reply = 1 << 20};

void attempt(std::string_view name, std::vector<Input> inputs, const RawOptions& options) {
  Job job(kLimits);
  try {
    perform(*std::ranges::find(operations(), name, &Operation::name), std::move(inputs), options,
            job);
  } catch (const Error& error) {
    if (error.fault == Fault::internal) throw;
  }
}

void read_scene(std::string_view bytes, const char* format) {
  attempt("render", {{.bytes = std::string(bytes)}}, {{"input", format}, {"format", "ppm"}});
}

}  // namespace

std::span<const Target> targets() {
  static constexpr auto kTargets = std::to_array<Target>({
      {"pgon", [](std::string_view bytes) { read_scene(bytes, "pgon"); }},
      {"json", [](std::string_view bytes) { read_scene(bytes, "json"); }},
      {"scan", scan_converter},
      {"http", http_framing},
  });
  return kTargets;
}

}  // namespace pgon::fuzz
