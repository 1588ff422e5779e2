#include "engine/paint/tile_blend.h"

#include <algorithm>
#include <bit>
#include <functional>

#include "engine/core/vector_target.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/paint/tile_blend.cpp"
#include <hwy/foreach_target.h>

#include "engine/paint/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE {
namespace {

using Layers = std::span<const std::uint32_t>;

// Up to here, comparing every pair of layers in vectors beats sorting each pixel's fragments.
constexpr std::size_t kMaxPairedLayers = 256;
// Up to here it also beats sorting the layers.
constexpr std::size_t kFewLayers = 48;

float value_at(const Layer& layer, Channel channel, int x) {
  return layer.start[channel] + float(x - layer.begin) * layer.step[channel];
}

// Premultiplied colours, and what they let through.
struct Veil {
  Colors sum;
  Floats through;
};

struct Fragments {
  Floats z, through, share;
};
struct Levels {
  Floats r, g, b;
};

HWY_INLINE void evaluate(const Layer& layer, Floats columns, bool perspective, Fragments& fragments,
                         Levels& levels) {
  const auto spread = [](int x) HWY_ATTR { return hn::ConvertTo(kFloats, hn::Set(kInts, x)); };
  const Floats index = columns - spread(layer.begin);
  const auto value = [&](Channel channel) HWY_ATTR {
    return all(layer.start[channel]) + index * all(layer.step[channel]);
  };
  const LaneMask inside = hn::And(index >= all(0), columns < spread(layer.end));
  const Colors colors = fragment_colors(value, inside, perspective);
  fragments = {value(depth), all(1) - colors.a, colors.a};
  levels = {colors.r, colors.g, colors.b};
}

HWY_INLINE void dim_the_farther(Fragments& earlier, Fragments& later) {
  const LaneMask nearer = later.z < earlier.z;
  earlier.share = hn::IfThenElse(nearer, earlier.share * later.through, earlier.share);
  later.share = hn::IfThenElse(nearer, later.share, later.share * earlier.through);
}

// Takes several layers at once, because each one's products must wait for each other.
template <std::size_t Count>
HWY_INLINE void compare_with_earlier(Fragments* stack, std::size_t first) {
  Fragments own[Count];
#pragma GCC unroll 4
  for (std::size_t i = 0; i < Count; ++i) {
    own[i] = {stack[first + i].z, stack[first + i].through, stack[first + i].share};
#pragma GCC unroll 4
    for (std::size_t earlier = 0; earlier < i; ++earlier) dim_the_farther(own[earlier], own[i]);
  }
  for (Fragments& earlier : std::span(stack, first)) {
#pragma GCC unroll 4
    for (Fragments& later : own) dim_the_farther(earlier, later);
  }
#pragma GCC unroll 4
  for (std::size_t i = 0; i < Count; ++i) stack[first + i].share = own[i].share;
}

// A fragment's share of its pixel is its alpha times what all nearer fragments let through. That
// needs to know only which of each two is nearer, not their whole order.
HWY_INLINE Veil blend_by_pairs(const Layer* row, Layers layers, int x, bool perspective) {
  Fragments stack[kMaxPairedLayers];
  Levels levels[kMaxPairedLayers];
  const Floats columns = hn::Iota(kFloats, 0) + all(float(x));
  for (std::size_t i = 0; i < layers.size(); ++i) {
    perspective ? evaluate(row[layers[i]], columns, true, stack[i], levels[i])
                : evaluate(row[layers[i]], columns, false, stack[i], levels[i]);
  }
  std::size_t first = 0;
  for (; first < layers.size() % 4; ++first) compare_with_earlier<1>(stack, first);
  for (; first < layers.size(); first += 4) compare_with_earlier<4>(stack, first);
  Floats through_all = all(1);
  Colors sum{all(0), all(0), all(0), all(0)};
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const Floats share = stack[i].share;
    through_all = through_all * stack[i].through;
    sum = {sum.r + share * levels[i].r, sum.g + share * levels[i].g, sum.b + share * levels[i].b,
           sum.a + share};
  }
  return {sum, through_all};
}

HWY_INLINE Pixels pack_over(const Veil& veil, const Color& background) {
  const Colors behind = premultiplied(background);
  return pack_blended({veil.sum.r + veil.through * behind.r, veil.sum.g + veil.through * behind.g,
                       veil.sum.b + veil.through * behind.b, veil.sum.a + veil.through * behind.a},
                      background);
}

// Blends many layers from front to back, in groups whose depths do not overlap within the tile,
// until nothing more can show. Doubles keep even millions of faint layers within a level.
class DeepTile {
 public:
  DeepTile(const Tile& tile, const DisplayList& list) : tile_(tile), list_(list) {
    through_.fill(1);
    heap_.reserve(tile.layers.size());
    for (const std::uint32_t index : tile.layers) heap_.push_back(depth_range(index).first);
    std::ranges::make_heap(heap_, std::greater());
  }

  void blend(Pixel* pixels) {
    while (!heap_.empty() && std::ranges::max(through_) > kHidden) {
      take_group();
      group_.size() <= kMaxPairedLayers ? add_by_pairs() : add_by_pixels();
    }
    for (int x = 0; x < kTileWidth; x += kLanes) {
      const Colors sum{narrowed(&sum_[0][x]), narrowed(&sum_[1][x]), narrowed(&sum_[2][x]),
                       narrowed(&sum_[3][x])};
      hn::Store(pack_over({sum, narrowed(&through_[x])}, list_.background), kPixels, pixels + x);
    }
  }

 private:
  // What lets less through hides all behind it, to within a sixteenth of a level.
  static constexpr double kHidden = 0x1p-12;

  // A depth above a layer's index, so that the smaller key is in front.
  using Key = std::int64_t;

  static Key key_of(float z, std::uint32_t index) {
    const auto bits = std::bit_cast<std::int32_t>(z);
    return Key{bits < 0 ? -(bits & 0x7fffffff) : bits} << 32 | index;
  }

  static std::uint32_t pop_nearest(std::vector<Key>& heap) {
    std::ranges::pop_heap(heap, std::greater());
    const auto index = std::uint32_t(heap.back());
    heap.pop_back();
    return index;
  }

  std::pair<Key, Key> depth_range(std::uint32_t index) const {
    const Layer& layer = tile_.row[index];
    const Key first = key_of(value_at(layer, depth, std::max(layer.begin, tile_.x)), index);
    const int last_x = std::min(layer.end, tile_.x + kTileWidth) - 1;
    const Key last = key_of(value_at(layer, depth, last_x), index);
    return {std::min(first, last), std::max(first, last)};
  }

  void take_group() {
    constexpr std::size_t kLeastLayers = 8;
    group_.clear();
    Key farthest = heap_.front();
    while (!heap_.empty() && (heap_.front() < farthest || group_.size() < kLeastLayers)) {
      group_.push_back(pop_nearest(heap_));
      farthest = std::max(farthest, depth_range(group_.back()).second);
    }
    std::ranges::sort(group_);
  }

  void add(int x, const std::array<double, 4>& color) {
    for (int i = 0; i < 4; ++i) sum_[i][x] += through_[x] * color[i];
    through_[x] *= std::max(1 - color[3], 0.0);
  }

  void add_by_pairs() {
    std::array<std::array<float, kTileWidth>, 4> lanes;
    for (int x = 0; x < kTileWidth; x += kLanes) {
      const Colors sum = blend_by_pairs(tile_.row, group_, tile_.x + x, list_.perspective).sum;
      hn::StoreU(sum.r, kFloats, &lanes[0][x]);
      hn::StoreU(sum.g, kFloats, &lanes[1][x]);
      hn::StoreU(sum.b, kFloats, &lanes[2][x]);
      hn::StoreU(sum.a, kFloats, &lanes[3][x]);
    }
    for (int x = 0; x < kTileWidth; ++x) {
      add(x, {lanes[0][x], lanes[1][x], lanes[2][x], lanes[3][x]});
    }
  }

  void add_by_pixels() {
    std::vector<Key> order;
    for (int x = tile_.x; x < tile_.x + kTileWidth; ++x) {
      order.clear();
      for (const std::uint32_t index : group_) {
        const Layer& layer = tile_.row[index];
        if (layer.begin <= x && x < layer.end) {
          order.push_back(key_of(value_at(layer, depth, x), index));
        }
      }
      std::ranges::make_heap(order, std::greater());
      while (!order.empty() && through_[x - tile_.x] > kHidden) {
        const Layer& layer = tile_.row[pop_nearest(order)];
        const double scale = 1.0 / value_at(layer, weight, x);
        const double opacity = std::min(value_at(layer, alpha, x) * scale, 1.0);
        const auto level = [&](Channel i) { return opacity * value_at(layer, i, x) * scale; };
        add(x - tile_.x, {level(red), level(green), level(blue), opacity});
      }
    }
  }

  static HWY_INLINE Floats narrowed(const double* values) {
    std::array<float, kLanes> lanes;
    std::copy_n(values, kLanes, lanes.begin());
    return hn::LoadU(kFloats, lanes.data());
  }

  const Tile& tile_;
  const DisplayList& list_;
  std::vector<Key> heap_;  // each waiting layer's nearest key
  std::vector<std::uint32_t> group_;
  std::array<std::array<double, kTileWidth>, 4> sum_{};
  std::array<double, kTileWidth> through_;
};

void blend_tile(const Tile& tile, const DisplayList& list, Pixel* pixels) {
  if (tile.layers.size() > kFewLayers) return DeepTile(tile, list).blend(pixels);
  for (int x = 0; x < kTileWidth; x += kLanes) {
    const Veil veil = blend_by_pairs(tile.row, tile.layers, tile.x + x, list.perspective);
    hn::Store(pack_over(veil, list.background), kPixels, pixels + x);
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
