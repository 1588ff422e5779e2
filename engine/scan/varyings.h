#pragma once

#include <algorithm>
#include <array>
#include <limits>

#include "engine/scene/display_list.h"

namespace pgon {

// What is interpolated across an item. Depth is scaled to -1/2..1/2, colours to levels of 0..255,
// and alpha stays 0..1. Colours and alpha are multiplied by the weight, which is proportional to
// 1 / w; dividing by it at each pixel makes them perspective-correct.
enum Channel : int { depth, red, green, blue, weight, alpha };
inline constexpr int kChannels = 6;

using Varyings = std::array<double, kChannels>;

// A vertex's depth is a multiple of this, so that it is the same in integers and in floats.
inline constexpr double kDepthStep = 0x1p-30;

// A weight may fall by this factor along a span or across a triangle before precision runs out.
inline constexpr double kMaxWeightFall = 16;

// For a triangle's vertices, the largest weight of which is 1.
inline bool weights_are_close(const Varyings& a, const Varyings& b, const Varyings& c) {
  return std::min(std::min(a[weight], b[weight]), c[weight]) >= 1 / kMaxWeightFall;
}

// Rounding to the nearest level then takes an exact half up, as floor(255 v + 1/2) does, whatever
// the floating-point error of the way there.
inline constexpr double kHalfUp = 1.0 / 1024;

// A flat colour's channel in levels: as precise as blending needs, and sure to round to the level
// that is stored for it.
inline double flat_level(float value) {
  const double level = to_level(value);
  return std::min(std::max(255.0 * value, level - 0.49), level + 0.49);
}

// Gives the varyings of a list's vertices.
class Shader {
 public:
  // Spans carry only `channels`; if that has no colour, they are painted with their ink.
  Shader(const DisplayList& list, Interval channels)
      : list_(list),
        channels_(channels),
        middle_(list.z_min / 2 + list.z_max / 2),
        scale_(std::min(0.5 / (list.z_max / 2 - list.z_min / 2),
                        std::numeric_limits<double>::max())) {}

  Interval channels() const { return channels_; }
  bool has_color() const { return channels_.end > red; }

  // Whether any of the channels varies across the item.
  bool varies(const Item& item) const {
    return (item.sloped && channels_.contains(depth)) || (item.shaded && has_color());
  }

  // A depth is (z - middle) * scale.
  double middle() const { return middle_; }
  double scale() const { return scale_; }
  double depth_of(std::uint32_t vertex) const {
    constexpr double kToStep = kRounder * kDepthStep;
    return (list_.depth_of(vertex) - middle_) * scale_ + kToStep - kToStep;
  }

  // What makes the item's largest weight 1, or 0 if its weights do not vary.
  double weight_scale(const Item& item) const {
    if (!item.perspective || !has_color()) return 0;
    double largest = 0;
    for (const Corner corner : list_.corners_of(item)) {
      largest = std::max(largest, list_.inverse_w[corner.vertex()]);
    }
    return 1 / largest;
  }

  Varyings at(const Item& item, std::uint32_t vertex, double weight_scale) const {
    const double z = depth_of(vertex);
    if (!has_color()) return {z};
    if (!item.shaded) {
      const Color& flat = item.color;
      return {z, flat_level(flat.r), flat_level(flat.g), flat_level(flat.b), 1, flat.a};
    }
    const Color& color = list_.colors[vertex];
    const double q =
        weight_scale == 0 ? 1 : std::max(list_.inverse_w[vertex] * weight_scale, kLeastWeight);
    const auto level = [q](double value) { return (255 * value + kHalfUp) * q; };
    return {z, level(color.r), level(color.g), level(color.b), q, color.a * q};
  }

 private:
  // Keeps an interpolated weight above its own rounding error, and so positive.
  static constexpr double kLeastWeight = 1e-12;

  const DisplayList& list_;
  Interval channels_;
  double middle_;
  double scale_;
};

}  // namespace pgon
