#include "engine/judge/compare/sieve.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/scan/triangle.h"
#include "engine/scene/prefetch.h"

namespace pgon {
namespace {

constexpr double kFar = std::numeric_limits<double>::infinity();
// In pixels: far more than the rounding errors here.
constexpr double kAllowance = 1e-4;
// A steeper plane might overflow.
constexpr double kSteepest = 1e280;

}  // namespace

Sieve::Sieve(const Model& model, const Matcher& matcher, Job& job)
    : model_(model),
      list_(*model.list()),
      probe_(model.probe(job)),
      matcher_(matcher),
      slack_(double(model.slack()) / kGrid + kAllowance),
      depth_margin_(1.01 * model.depth_margin()) {}

// Anywhere in its reach, a polygon's values lie between those of its vertices.
Sieve::Layer Sieve::box_layer(std::uint32_t index) const {
  const Item& item = list_.items[index];
  const auto range_of = [&](const auto& value) {
    if (item.kind != ItemKind::polygon) return Plane{.spread = kFar};
    double low = kFar;
    double high = -kFar;
    for (const Corner corner : list_.corners_of(item)) {
      low = std::min<double>(low, value(corner.vertex()));
      high = std::max<double>(high, value(corner.vertex()));
    }
    return Plane{.start = low / 2 + high / 2, .spread = high / 2 - low / 2};
  };
  const auto channel = [&](float Color::* own) {
    if (!item.shaded) return Plane{item.color.*own};
    return range_of([&](std::uint32_t vertex) { return list_.colors[vertex].*own; });
  };
  return {.reach = probe_.reach(index),
          .color = {channel(&Color::r), channel(&Color::g), channel(&Color::b)},
          .weight = {1},
          .depth = model_.uses_depth()
                       ? range_of([&](std::uint32_t vertex) { return list_.depth_of(vertex); })
                       : Plane{-double(index)}};
}

Sieve::Layer Sieve::triangle_layer(std::uint32_t index) const {
  const Item& item = list_.items[index];
  const std::span<const Corner> corners = list_.corners_of(item);
  std::array<Vec2, 3> at;
  std::array<Varying, 3> values;
  for (int i = 0; i < 3; ++i) {
    const FixedPoint vertex = list_.vertices[corners[i].vertex()];
    at[i] = {double(vertex.x - list_.sampling.offset) / kGrid,
             double(vertex.y - list_.sampling.offset) / kGrid};
    values[i] = varying_at(list_, item, corners[i].vertex());
  }
  const Vec2 b{at[1].x - at[0].x, at[1].y - at[0].y};
  const Vec2 c{at[2].x - at[0].x, at[2].y - at[0].y};
  const double area = b.x * c.y - b.y * c.x;
  const double size = std::abs(b.x) + std::abs(b.y) + std::abs(c.x) + std::abs(c.y);
  // Nothing is known of the planes of a triangle this thin.
  const bool thin = std::abs(area) <= size * (0x1p-16 * size + kAllowance);
  const auto plane_of = [&](double Varying::* own) {
    const double to_b = values[1].*own - values[0].*own;
    const double to_c = values[2].*own - values[0].*own;
    const double across = (to_b * c.y - to_c * b.y) / area;
    const double down = (to_c * b.x - to_b * c.x) / area;
    if (thin || !(std::abs(across) + std::abs(down) < kSteepest)) return Plane{.spread = kFar};
    return Plane{values[0].*own - at[0].x * across - at[0].y * down, across, down,
                 slack_ * (std::abs(across) + std::abs(down))};
  };
  Layer layer{probe_.reach(index),
              {},
              {plane_of(&Varying::r), plane_of(&Varying::g), plane_of(&Varying::b)},
              plane_of(&Varying::inverse_w),
              model_.uses_depth() ? plane_of(&Varying::z) : Plane{-double(index)},
              !thin && item.detail == kNoDetail};
  for (int i = 0; i < 3; ++i) {
    const Vec2 along{at[(i + 1) % 3].x - at[i].x, at[(i + 1) % 3].y - at[i].y};
    const double length = std::abs(along.x) + std::abs(along.y);
    if (length < kAllowance) continue;
    const double scale = (area < 0 ? -1 : 1) / length;
    layer.edges[i] = {(at[i].x * along.y - at[i].y * along.x) * scale, -along.y * scale,
                      along.x * scale};
  }
  return layer;
}

bool Sieve::may_show(const Layer& layer, int x, int y, Pixel actual) const {
  const double weight = layer.weight.at(x, y);
  if (weight <= layer.weight.spread) return true;
  const double allowed = matcher_.tolerance + 0.51;
  for (int i = 0; i < 3; ++i) {
    const double value = 255 * layer.color[i].at(x, y);
    const double spread = 255 * layer.color[i].spread;
    const double most = channel_of(actual, i) + allowed;
    const double least = channel_of(actual, i) - allowed;
    // A colour beyond 0..1 is shown clamped.
    if (most < 255 && value - spread > most * (weight + layer.weight.spread)) return false;
    if (least > 0 && value + spread < least * (weight - layer.weight.spread)) return false;
  }
  return true;
}

void Sieve::add(const Layer& layer, int y, std::span<const Pixel> actual) {
  double first = layer.reach.columns.begin;
  double last = layer.reach.columns.end - 1;
  for (const Plane& edge : layer.edges) {
    const double inside = edge.at(0, y) + slack_;
    if (edge.across == 0 && inside < 0) return;
    if (edge.across > 0) first = std::max(first, -inside / edge.across);
    if (edge.across < 0) last = std::min(last, -inside / edge.across);
  }
  if (first > last) return;
  for (int x = int(std::ceil(first)); x <= int(last); ++x) {
    Bounds& bounds = bounds_[x];
    const double depth = layer.depth.at(x, y);
    const double nearest = depth - layer.depth.spread;
    if (nearest > bounds.hiding + depth_margin_) continue;
    if (may_show(layer, x, y, actual[x])) bounds.showing = std::min(bounds.showing, nearest);
    const auto is_clear = [&](const Plane& edge) { return edge.at(x, y) > slack_; };
    if (layer.hides && std::ranges::all_of(layer.edges, is_clear)) {
      bounds.hiding = std::min(bounds.hiding, depth + layer.depth.spread);
    }
  }
}

void Sieve::seek(int y, std::span<const int> columns, std::span<const Pixel> actual) {
  // The background lies behind every layer, and before the depth that stands for none.
  constexpr double kBehind = std::numeric_limits<double>::max();
  bounds_.assign(actual.size(), {kFar, -kFar});
  for (const int x : columns) {
    bounds_[x] = {matcher_.shows(matcher_.background, actual[x]) ? kBehind : kFar, kBehind};
  }
  for (std::size_t i = layers_.size(); i-- > 0;) {
    if (layers_[i].reach.rows.end > y) continue;
    layers_[i] = layers_.back();
    layers_.pop_back();
  }
  probe_.items_near(y, items_);
  std::erase_if(items_, [&](std::uint32_t index) { return probe_.reach(index).rows.begin <= y_; });
  for (std::size_t i = 0; i < items_.size(); ++i) {
    prefetch_ahead(list_, items_, i);
    const std::uint32_t index = items_[i];
    const Item& item = list_.items[index];
    const bool triangle = item.kind == ItemKind::polygon && is_triangle(list_, item);
    layers_.push_back(triangle ? triangle_layer(index) : box_layer(index));
  }
  y_ = y;
  for (const Layer& layer : layers_) add(layer, y, actual);
}

}  // namespace pgon
