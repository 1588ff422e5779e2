#include "api/formats/plotted_answer.h"

#include <algorithm>
#include <ranges>

#include "api/formats/plot_list.h"

namespace pgon {
namespace {

Color over(const Color& front, const Color& back) {
  const float behind = back.a * (1 - front.a);
  const float alpha = front.a + behind;
  const auto mix = [&](float own, float other) {
    return alpha > 0 ? std::min((own * front.a + other * behind) / alpha, 1.0F) : 0;
  };
  return {mix(front.r, back.r), mix(front.g, back.g), mix(front.b, back.b), std::min(alpha, 1.0F)};
}

}  // namespace

Answer draw_plots(std::string_view text, const Reference& reference, Job& job) {
  const DisplayList* const list = reference.list();
  const std::size_t size = std::size_t(reference.width()) * reference.height();
  job.reserve(std::int64_t(size * sizeof(Pixel)));
  Answer answer{{reference.width(), reference.height(), reference.background()}, true};
  std::vector<Color> shape_colors(list != nullptr ? list->shape_count : 0, kWhite);
  if (list != nullptr) {
    for (const Item& item : list->items | std::views::reverse)
      shape_colors[item.shape] = item.color;
  }
  // Translucent shapes are blended unrounded.
  std::vector<Color> unrounded;
  if (list != nullptr && list->translucent) {
    job.reserve(std::int64_t(size * sizeof(Color)));
    unrounded.assign(size, list->background);
  }
  const auto draw = [&](const Plot& plot) {
    if (!Interval{0, reference.width()}.contains(plot.x) ||
        !Interval{0, reference.height()}.contains(plot.y))
      return;
    const std::size_t at = std::size_t(plot.y) * answer.image.width + plot.x;
    Color color =
        plot.color.value_or(plot.shape < shape_colors.size() ? shape_colors[plot.shape] : kWhite);
    if (!unrounded.empty()) color = unrounded[at] = over(color, unrounded[at]);
    answer.image.pixels[at] = as_compared(color);
  };
  answer.skipped_lines = read_plot_list(text, job, draw).skipped_lines;
  return answer;
}

}  // namespace pgon
