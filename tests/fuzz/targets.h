#pragma once

#include <span>
#include <string_view>

namespace pgon::fuzz {

// Takes any bytes. Refusing them is fine; whatever `run` throws is a finding, like a crash.
struct Target {
  std::string_view name;  // also its folder in seeds/
  void (*run)(std::string_view bytes);
};

std::span<const Target> targets();

void scan_converter(std::string_view bytes);
void http_framing(std::string_view bytes);

}  // namespace pgon::fuzz
