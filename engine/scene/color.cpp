#include "engine/scene/color.h"

#include <fmt/core.h>

namespace pgon {

std::string hex_color(Pixel pixel) {
  return fmt::format("#{:08x}", __builtin_bswap32(pixel));
}

}  // namespace pgon
