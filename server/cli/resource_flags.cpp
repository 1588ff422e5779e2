#include "server/cli/resource_flags.h"

#include <cctype>
#include <cmath>

#include "api/formats/text.h"
#include "engine/core/error.h"
#include "engine/core/thread_pool.h"
#include "server/system/memory.h"

namespace pgon {
namespace {

// Bytes, with an optional K, M or G that may go on with "B" or "iB". All are powers of 1,024.
std::int64_t size_from(const Options& flags, std::string_view name, double most) {
  const std::string text = flags.text(name);
  std::string_view digits = text;
  for (const std::string_view suffix : {"iB", "B"}) {
    if (digits.ends_with(suffix)) digits.remove_suffix(suffix.size());
  }
  const char last = digits.empty() ? ' ' : char(std::toupper(digits.back() & 0x7f));
  const int power = int(std::string_view("KMG").find(last) + 1);
  if (power > 0) digits.remove_suffix(1);
  const double bytes = std::ldexp(parse_number(digits).value_or(0), 10 * power);
  if (bytes < 1 || bytes > most) {
    reject("{} must be a size such as 65536, 64K, 64M or 1G, up to {}G, but is {}", name,
           most / 0x1p30, quoted_text(text));
  }
  return std::int64_t(bytes);
}

}  // namespace

FlagGroup resource_flags() {
  using enum OptionType;
  static const std::vector<OptionSpec> specs = {
      {"threads", integer, "", "Threads that render [the cores that pgon may use]", {}, 1, 1024},
      {"max_body", text, "64M", "Bytes of input, after decompression"},
      {"max_side", integer, "16384", "Pixels along a side of a canvas or picture", {}, 1, 1 << 19},
      {"max_pixels", integer, "67108864", "Pixels in a canvas or picture", {}, 1, 0x1p31 - 1},
      {"max_vertices", integer, "8000000", "Vertices, after sweeps and subdivision", {}, 1, 1e9},
      {"max_nesting", integer, "64", "Levels of nesting in an input", {}, 1, 512},
      {"max_reply", text, "256M", "Bytes of a JSON or text reply"},
      {"max_seconds", number, "10", "Seconds of work, after which it is cancelled", {}, 1e-3, 1e6},
      {"max_memory", text, "", "Bytes for all work in progress [half of the memory]"},
  };
  return {"Limits", specs, true};
}

Limits limits_from(const Options& flags) {
  return {.body = size_from(flags, "max_body", 0x1p31),
          .side = flags.integer("max_side"),
          .pixels = flags.integer("max_pixels"),
          .vertices = flags.integer("max_vertices"),
          .nesting = flags.integer("max_nesting"),
          .reply = size_from(flags, "max_reply", 0x1p40),
          .seconds = flags.number("max_seconds")};
}

int threads_from(const Options& flags) {
  return flags.given("threads") ? int(flags.integer("threads")) : usable_cores();
}

std::int64_t memory_from(const Options& flags) {
  return flags.given("max_memory") ? size_from(flags, "max_memory", 0x1p46) : usable_memory() / 2;
}

}  // namespace pgon
