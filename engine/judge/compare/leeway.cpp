#include "engine/judge/compare/leeway.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace pgon {
namespace {

constexpr std::size_t kMaxFlips = 10;  // beyond this many edges, not every combination is tried
constexpr std::size_t kMaxFanTrials = 256;
constexpr int kMaxReorderings = 1000;
// What lies behind layers that pass less light than this cannot change a level.
constexpr double kFaint = 1e-4;

constexpr std::array kChannels{&Color::r, &Color::g, &Color::b, &Color::a};

}  // namespace

void PixelLayer::include_color(const Color& color) {
  for (const auto channel : kChannels) {
    low.*channel = std::min(low.*channel, color.*channel);
    high.*channel = std::max(high.*channel, color.*channel);
  }
}

void PixelLayer::include_depth(double z) {
  near = std::min(near, z);
  far = std::max(far, z);
}

void Evidence::clear() {
  layers.clear();
  doubts.clear();
  hidden_from = std::numeric_limits<double>::infinity();
}

void Evidence::add(const PixelLayer& layer) {
  if (layer.low.a >= 1 && !doubts_next_layer()) hidden_from = std::min(hidden_from, layer.far);
  layers.push_back(layer);
}

// Bounds on the premultiplied colour of layers blended from the front.
struct Leeway::Mix {
  std::array<double, 4> low{}, high{};
  double least_light = 1;  // the share of what lies behind that still shows
  double most_light = 1;

  Mix over(const Color& least, const Color& most) const {
    Mix next = *this;
    for (int i = 0; i < 4; ++i) {
      next.low[i] += least_light * least.a * (i < 3 ? least.*kChannels[i] : 1);
      next.high[i] += most_light * most.a * (i < 3 ? most.*kChannels[i] : 1);
    }
    next.least_light *= 1 - double(most.a);
    next.most_light *= 1 - double(least.a);
    return next;
  }

  static Pixel stored(const std::array<double, 4>& sum, double alpha) {
    const auto level = [](double value) { return to_level(std::min(value, 1.0)); };
    const double scale = 1 / std::clamp(alpha, kFaint, 1.0);
    return make_pixel(level(sum[0] * scale), level(sum[1] * scale), level(sum[2] * scale),
                      level(sum[3]));
  }
};

bool Leeway::may_accept(const Evidence& evidence, Pixel actual) const {
  const auto may_show = [&](const PixelLayer& layer) {
    return layer.near <= evidence.hidden_from + depth_margin_ &&
           (layer.low.a < 1 ||
            matcher_.shows_between(to_pixel(layer.low), to_pixel(layer.high), actual));
  };
  return std::ranges::any_of(evidence.layers, may_show) ||
         (std::isinf(evidence.hidden_from) && matcher_.shows(matcher_.background, actual));
}

void Leeway::open(Evidence& evidence, std::span<const EdgeKey> strict) {
  layers_ = evidence.layers;
  by_depth_.clear();
  for (const PixelLayer& layer : layers_) by_depth_.push_back(&layer);
  std::ranges::sort(by_depth_, {},
                    [](const PixelLayer* layer) { return std::pair(layer->near, layer); });

  groups_.clear();
  std::ranges::sort(evidence.doubts, {}, &Doubt::edge);
  for (auto begin = evidence.doubts.begin(); begin != evidence.doubts.end();) {
    const auto end =
        std::ranges::upper_bound(begin, evidence.doubts.end(), begin->edge, {}, &Doubt::edge);
    const bool held = std::any_of(begin, end, [](const Doubt& doubt) { return doubt.strict; }) ||
                      (begin->tie && std::ranges::binary_search(strict, begin->edge));
    if (!held) groups_.push_back({{begin, end}});
    begin = end;
  }
}

void Leeway::flip(Group& group) {
  group.flipped = !group.flipped;
  for (const Doubt& doubt : group.doubts) {
    layers_[doubt.layer].count += group.flipped ? doubt.change : -doubt.change;
  }
}

bool Leeway::shows_flipped(Group& group, Pixel actual) {
  flip(group);
  const bool shown = shows(actual, true);
  flip(group);
  return shown;
}

bool Leeway::accepts(Pixel actual) {
  if (shows(actual, true)) return true;
  return groups_.size() <= kMaxFlips ? try_every_flip(actual) : try_large_fan(actual);
}

// In Gray code, so that each step flips one edge.
bool Leeway::try_every_flip(Pixel actual) {
  const auto moves_both_ways = [](const Group& a, const Group& b) {
    const EdgeKey& one = a.doubts[0].edge;
    const EdgeKey& other = b.doubts[0].edge;
    return a.flipped && b.flipped && one.first == other.first && one.second == other.second;
  };
  bool shown = false;
  for (unsigned step = 1; !shown && step < 1U << groups_.size(); ++step) {
    flip(groups_[std::countr_zero(step)]);
    shown = std::ranges::adjacent_find(groups_, moves_both_ways) == groups_.end() &&
            shows(actual, true);
  }
  for (Group& group : groups_) {
    if (group.flipped) flip(group);
  }
  return shown;
}

// Tries each edge alone, then lets each shape of the fan in turn have the sample to itself.
// Neither opens a crack.
bool Leeway::try_large_fan(Pixel actual) {
  for (Group& group : std::span(groups_).first(std::min(groups_.size(), kMaxFanTrials))) {
    if (shows_flipped(group, actual)) return true;
  }
  std::vector<std::pair<PixelLayer*, int>> fan;
  for (const Group& group : groups_) {
    for (const Doubt& doubt : group.doubts) {
      fan.emplace_back(&layers_[doubt.layer], layers_[doubt.layer].count);
    }
  }
  std::ranges::sort(fan);
  fan.erase(std::ranges::unique(fan).begin(), fan.end());
  for (const auto& [layer, count] : fan) layer->count = 0;
  bool shown = false;
  std::size_t trials = 0;
  for (const auto& [layer, count] : fan) {
    if (layer->low.a >= 1 &&
        !matcher_.shows_between(to_pixel(layer->low), to_pixel(layer->high), actual)) {
      continue;
    }
    layer->count = 1;
    shown = shows(actual, true);
    layer->count = 0;
    if (shown || ++trials == kMaxFanTrials) break;
  }
  for (const auto& [layer, count] : fan) layer->count = count;
  return shown;
}

std::vector<EdgeKey> Leeway::wrong_ties(Pixel actual) {
  std::vector<EdgeKey> edges;
  if (groups_.size() > kMaxFlips || shows(actual, true)) return edges;
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    Group group = groups_[i];
    if (!group.doubts[0].tie) continue;
    groups_.erase(groups_.begin() + std::ptrdiff_t(i));
    if (shows_flipped(group, actual) || !accepts(actual)) edges.push_back(group.doubts[0].edge);
    groups_.insert(groups_.begin() + std::ptrdiff_t(i), group);
  }
  return edges;
}

std::vector<EdgeKey> Leeway::deciding_ties(std::span<const EdgeKey> edges, Pixel expected) {
  std::vector<EdgeKey> deciding;
  if (groups_.size() > kMaxFlips) return deciding;
  for (Group& group : groups_) {
    const Doubt& doubt = group.doubts[0];
    if (!doubt.tie || !std::ranges::binary_search(edges, doubt.edge)) continue;
    flip(group);
    if (!shows(expected, false)) deciding.push_back(doubt.edge);
    flip(group);
  }
  return deciding;
}

bool Leeway::shows(Pixel actual, bool reorder) {
  stack_.clear();
  for (const PixelLayer* layer : by_depth_) {
    if (layer->covers()) stack_.push_back(layer);
  }
  reorderings_left_ = reorder ? kMaxReorderings : 0;
  return blends_to(actual, 0, {});
}

// Blends the stack from `next` on, trying each layer that may be the foremost of the rest.
bool Leeway::blends_to(Pixel actual, std::size_t next, Mix mix) {
  for (; next < stack_.size() && mix.most_light > kFaint; ++next) {
    const auto first = stack_.begin() + std::ptrdiff_t(next);
    auto end = first + 1;
    for (double limit = (*first)->far;
         reorderings_left_ > 0 && end != stack_.end() && (*end)->near <= limit + depth_margin_;
         ++end) {
      limit = std::min(limit, (*end)->far);
    }
    // From the back, since the reverse of the usual order is the likeliest other one.
    for (auto rival = end - 1; rival != first && reorderings_left_ > 0; --rival) {
      --reorderings_left_;
      std::rotate(first, rival, rival + 1);
      const bool shown = blends_to(actual, next + 1, mix.over((*first)->low, (*first)->high));
      std::rotate(first, first + 1, rival + 1);
      if (shown) return true;
    }
    mix = mix.over((*first)->low, (*first)->high);
  }
  mix = mix.over(background_, background_);
  const bool opaque = background_.a >= 1;
  if (opaque) mix.low[3] = mix.high[3] = 1;
  return matcher_.shows_between(Mix::stored(mix.low, mix.high[3]),
                                Mix::stored(mix.high, mix.low[3]), actual);
}

}  // namespace pgon
