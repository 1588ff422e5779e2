#include "engine/paint/tile_blend.h"

#include <algorithm>

#include "engine/core/vector_target.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/paint/tile_blend.cpp"
#include <hwy/foreach_target.h>

#include "engine/paint/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE {
namespace {

// Up to here, comparing every pair of layers in vectors beats sorting each pixel's fragments.
constexpr std::size_t kMaxPairedLayers = 96;

// A fragment's share of its pixel is its alpha times what all nearer fragments let through. That
// needs to know only which of each two is nearer, not their whole order.
HWY_INLINE Colors blend_by_pairs(const Tile& tile, int x, bool perspective,
                                 const Colors& background) {
  struct Fragments {
    Floats z, through;
    Colors colors;  // `a` becomes the share
  };
  Fragments stack[kMaxPairedLayers];
  const std::size_t count = tile.layers.size();
  Floats through_all = all(1);
  for (std::size_t i = 0; i < count; ++i) {
    const Layer& layer = tile.row[tile.layers[i]];
    const Floats index = hn::Iota(kFloats, 0) + all(float(x - layer.begin));
    const auto value = [&](Channel channel) HWY_ATTR {
      return all(layer.start[channel]) + index * all(layer.step[channel]);
    };
    const LaneMask inside = hn::And(index >= all(0), index < all(float(layer.end - layer.begin)));
    Colors colors = fragment_colors(value, inside, perspective);
    const Floats z = value(depth);
    const Floats through = all(1) - colors.a;
    for (std::size_t earlier = 0; earlier < i; ++earlier) {
      Fragments& other = stack[earlier];
      const LaneMask nearer = z < other.z;
      other.colors.a = hn::IfThenElse(nearer, other.colors.a * through, other.colors.a);
      colors.a = colors.a * hn::IfThenElse(nearer, all(1), other.through);
    }
    stack[i] = {z, through, colors};
    through_all = through_all * through;
  }
  Colors sum{through_all * background.r, through_all * background.g, through_all * background.b,
             through_all * background.a};
  for (std::size_t i = 0; i < count; ++i) {
    const Colors& colors = stack[i].colors;
    sum = {sum.r + colors.a * colors.r, sum.g + colors.a * colors.g, sum.b + colors.a * colors.b,
           sum.a + colors.a};
  }
  return sum;
}

// The premultiplied r, g, b and a of one pixel's fragments, and what they let through. Doubles
// keep even millions of faint layers within a level.
std::array<double, 5> blend_sorted(const Tile& tile, int x,
                                   std::vector<std::pair<float, std::uint32_t>>& order) {
  const auto value = [&](const Layer& layer, Channel channel) {
    return layer.start[channel] + float(x - layer.begin) * layer.step[channel];
  };
  order.clear();
  for (const std::uint32_t index : tile.layers) {
    const Layer& layer = tile.row[index];
    if (layer.begin <= x && x < layer.end) order.emplace_back(value(layer, depth), index);
  }
  std::sort(order.begin(), order.end());
  std::array<double, 5> sum{0, 0, 0, 0, 1};
  for (const auto& [z, index] : order) {
    const Layer& layer = tile.row[index];
    const double scale = 1.0 / value(layer, weight);
    const double share = sum[4] * std::min(value(layer, alpha) * scale, 1.0);
    for (int i = 0; i < 3; ++i) sum[i] += share * value(layer, Channel(red + i)) * scale;
    sum[3] += share;
    sum[4] -= share;
  }
  return sum;
}

Colors blend_deep(const Tile& tile, int x, const Colors& background) {
  std::vector<std::pair<float, std::uint32_t>> order;
  order.reserve(tile.layers.size());
  std::array<std::array<float, kLanes>, 5> lanes;
  for (int lane = 0; lane < kLanes; ++lane) {
    const std::array<double, 5> sum = blend_sorted(tile, x + lane, order);
    for (int i = 0; i < 5; ++i) lanes[i][lane] = float(sum[i]);
  }
  const auto over = [&](int i, Floats behind) HWY_ATTR {
    return hn::LoadU(kFloats, lanes[i].data()) + hn::LoadU(kFloats, lanes[4].data()) * behind;
  };
  return {over(0, background.r), over(1, background.g), over(2, background.b),
          over(3, background.a)};
}

void blend_tile(const Tile& tile, const DisplayList& list, Pixel* pixels) {
  const Colors background = premultiplied(list.background);
  for (int lane = 0; lane < kTileWidth; lane += kLanes) {
    const Colors sum = tile.layers.size() <= kMaxPairedLayers
                           ? blend_by_pairs(tile, tile.x + lane, list.perspective, background)
                           : blend_deep(tile, tile.x + lane, background);
    hn::Store(pack_blended(sum, list.background), kPixels, pixels + lane);
  }
}

}  // namespace
}  // namespace pgon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgon {

TileBlend tile_blend() {
  return PGON_DISPATCH(blend_tile);
}

}  // namespace pgon
#endif
