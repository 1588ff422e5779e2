#pragma once

#include <cstdint>
#include <optional>

#include "engine/scene/color.h"

namespace pgon {

enum class Origin : std::uint8_t { top_left, bottom_left };
enum class Sample : std::uint8_t { corner, center };
// The sides on which a shape owns the samples that lie exactly on its edges.
enum class Ties : std::uint8_t { xmin_ymin, xmin_ymax, xmax_ymin, xmax_ymax };
enum class FillRule : std::uint8_t { even_odd, nonzero };
enum class Visibility : std::uint8_t { automatic, painter, zbuffer, abuffer, depth_sort };
enum class Cull : std::uint8_t { none, back, front };
enum class Shading : std::uint8_t { flat, gouraud };

inline constexpr int kMaxAntialias = 16;

struct Settings {
  int width = 50;
  int height = 50;
  bool size_given = false;  // whether the user chose the width or the height
  Color background = kBlack;
  Origin origin = Origin::top_left;
  Sample sample = Sample::corner;
  Ties ties = Ties::xmin_ymin;
  FillRule fill_rule = FillRule::even_odd;
  Visibility visibility = Visibility::automatic;
  Cull cull = Cull::none;
  Shading shading = Shading::flat;
  std::optional<Color> outline;
  int antialias = 1;
};

}  // namespace pgon
