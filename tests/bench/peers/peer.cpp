#include "tests/bench/peers/peer.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace pgon::bench {
namespace {

bool resembles(std::uint32_t bgr, Pixel pixel) {
  const auto near = [&](int channel) {
    return std::abs(channel_of(bgr, 2 - channel) - channel_of(pixel, channel)) <= 8;
  };
  return near(0) && near(1) && near(2);
}

bool shows_nearby(const Peer& peer, const Image& expected, int x, int y) {
  for (int row = std::max(y - 1, 0); row < std::min(y + 2, expected.height); ++row) {
    for (int column = std::max(x - 1, 0); column < std::min(x + 2, expected.width); ++column) {
      if (resembles(peer.row(row)[column], expected.at(x, y))) return true;
    }
  }
  return false;
}

}  // namespace

void check_drawn(std::string_view name, const Peer& peer, const Image& expected) {
  std::int64_t painted = 0;
  std::int64_t shown = 0;
  for (int y = 0; y < expected.height; ++y) {
    for (int x = 0; x < expected.width; ++x) {
      if (expected.at(x, y) == to_pixel(kBlack)) continue;
      ++painted;
      shown += shows_nearby(peer, expected, x, y) ? 1 : 0;
    }
  }
  if (painted == 0 || 4 * shown < 3 * painted) {
    throw std::runtime_error(fmt::format("{} drew {} of {} pixels", name, shown, painted));
  }
}

}  // namespace pgon::bench
