#include "api/formats/plot_list.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "api/formats/lines.h"
#include "engine/core/error.h"

namespace pgon {
namespace {

// Interpolation may overshoot 0..1 a little, and is clamped. Past this, a line is no plot.
constexpr double kMostOvershoot = 1;

enum class Reading { plot, other, color_too_large };

Reading read_plot(const LineReader& line, Plot& plot) {
  if (line.size() != 2 && line.size() != 5) return Reading::other;
  std::array<double, 5> numbers{};
  for (std::size_t i = 0; i < line.size(); ++i) {
    const std::optional<double> number = parse_number(line[i]);
    if (!number || (i < 2 && *number != std::floor(*number))) return Reading::other;
    if (i >= 2 && *number > 1 + kMostOvershoot) return Reading::color_too_large;
    if (i >= 2 && *number < -kMostOvershoot) return Reading::other;
    numbers[i] = *number;
  }
  const auto coordinate = [&](int i) { return int(std::clamp(numbers[i], -1e9, 1e9)); };
  const auto channel = [&](int i) { return to_channel(std::clamp(numbers[i], 0.0, 1.0)); };
  plot.x = coordinate(0);
  plot.y = coordinate(1);
  plot.color.reset();
  if (line.size() == 5) plot.color = {channel(2), channel(3), channel(4), 1};
  return Reading::plot;
}

}  // namespace

PlotListSummary read_plot_list(std::string_view text, Job& job,
                               const std::function<void(const Plot&)>& visit) {
  const Job::Timer timer(job, Stage::parse);
  PlotListSummary summary;
  std::int64_t plots = 0;
  std::int64_t too_large = 0;
  int first_too_large = 0;
  Plot plot{};
  for (LineReader line(text); line.next();) {
    job.check_at(plot.line = line.number());
    if (line.size() == 0 && line.comment().empty()) continue;
    if (line.size() == 1 && equal_ignoring_case(line[0], "polygon")) {
      plot.shape = std::uint32_t(summary.polygons++);
      continue;
    }
    const Reading reading = read_plot(line, plot);
    if (reading == Reading::color_too_large && too_large++ == 0) first_too_large = line.number();
    ++(reading == Reading::plot ? plots : summary.skipped_lines);
    if (reading == Reading::plot) visit(plot);
  }
  if (too_large > plots) {
    throw Error(Fault::invalid,
                "a plot's colour must be in 0..1; if yours is in 0..255, divide it by 255",
                {.line = first_too_large});
  }
  if (plots == 0 && summary.polygons == 0) {
    reject(
        "{}; give a PNG, PBM, PGM, PPM, BMP or TGA picture, or a plot list with lines `x y r g b`",
        summary.skipped_lines == 0 ? "it is empty" : "it is not a picture, and no line is a plot");
  }
  return summary;
}

}  // namespace pgon
