#pragma once

#include <cstdint>

namespace pgon {

// What one job may take. Each check throws Fault::over_limit and names the limit's flag; call it
// before taking the memory.
struct Limits {
  std::int64_t body = 64 << 20;       // --max-body, bytes after decompression
  std::int64_t side = 16'384;         // --max-side
  std::int64_t pixels = 1 << 26;      // --max-pixels
  std::int64_t vertices = 8'000'000;  // --max-vertices
  std::int64_t nesting = 64;          // --max-nesting
  std::int64_t reply = 256 << 20;     // --max-reply, bytes of JSON or text
  double seconds = 10;                // --max-seconds

  void check_body(std::int64_t bytes) const;
  void check_picture(std::int64_t width, std::int64_t height) const;
  void check_vertices(std::int64_t count) const;
  void check_nesting(std::int64_t depth) const;
  void check_reply(std::int64_t bytes) const;
};

}  // namespace pgon
