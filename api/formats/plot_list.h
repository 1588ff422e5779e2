#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "engine/core/job.h"
#include "engine/scene/color.h"

namespace pgon {

// One call of a student's plot().
struct Plot {
  int x, y;
  std::optional<Color> color;
  std::uint32_t shape;  // by the `polygon` lines before it; 0 before the second
  int line;
};

struct PlotListSummary {
  std::int64_t polygons = 0;  // `polygon` lines
  std::int64_t skipped_lines = 0;
};

// Reads lines `x y r g b`, `x y` and `polygon`, and skips the others. Text with nothing else is an
// Error.
PlotListSummary read_plot_list(std::string_view text, Job& job,
                               const std::function<void(const Plot&)>& visit);

}  // namespace pgon
