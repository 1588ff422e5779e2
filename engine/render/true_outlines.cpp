#include "engine/render/true_outlines.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "engine/geometry/algebra.h"
#include "engine/geometry/list_builder.h"

namespace pgon {
namespace {

// So many lines that they would cover the picture over and over gain nothing by being smooth.
Settings canvas_for(const DisplayList& list, int width, int height) {
  constexpr double kLongest = 1 << 22;  // in pixels of the picture
  double length = 0;
  for (const Item& item : list.items) {
    if (item.bounds.empty()) continue;
    const Fixed longest = kGrid * std::max(item.bounds.columns.size(), item.bounds.rows.size());
    if (is_round(item.kind)) {
      length += 3 * double(longest);
    }
    list.for_each_edge(item, [&](std::uint32_t from, std::uint32_t to) {
      const FixedPoint a = list.vertices[from];
      const FixedPoint b = list.vertices[to];
      length += double(std::min(std::max(std::abs(b.x - a.x), std::abs(b.y - a.y)), longest));
    });
  }
  Settings settings = smooth_canvas(width, height);
  if (length / kGrid * width / list.width > kLongest) settings.antialias = 1;
  return settings;
}

class Draughtsman {
 public:
  Draughtsman(const DisplayList& list, int width, int height, Job& job)
      : list_(list),
        size_{double(width), double(height)},
        builder_(canvas_for(list, width, height), job),
        job_(job) {}

  DisplayList draw() && {
    for (const Item& item : list_.items) {
      if (is_round(item.kind)) {
        const std::span<const Corner> box = list_.corners_of(item);
        add_ellipse(place(box[0].vertex()), place(box[1].vertex()));
      }
      list_.for_each_edge(
          item, [&](std::uint32_t from, std::uint32_t to) { add_line(place(from), place(to)); });
      end_chain();
    }
    return std::move(builder_).finish(1, Visibility::painter);
  }

 private:
  static constexpr double kMargin = 4;  // around the picture, in its pixels

  Vec3 place(std::uint32_t vertex) const {
    const FixedPoint point = list_.vertices[vertex];
    return {double(point.x) * size_.x / double(list_.width * kGrid),
            double(point.y) * size_.y / double(list_.height * kGrid), 0};
  }

  bool misses_picture(const Vec3& a, const Vec3& b) const {
    return std::max(a.x, b.x) < -kMargin || std::min(a.x, b.x) > size_.x + kMargin ||
           std::max(a.y, b.y) < -kMargin || std::min(a.y, b.y) > size_.y + kMargin;
  }

  // Enlarged, an ellipse may pass the limit on coordinates. It is then drawn as chords.
  void add_ellipse(const Vec3& low, const Vec3& high) {
    const Vec3 radii = 0.5 * (high - low);
    const Vec3 center = low + radii;
    if (builder_.fits(std::max({-low.x, -low.y, high.x, high.y}))) {
      builder_.add_ellipse({center.x, center.y}, {radii.x, radii.y}, 0,
                           {0, kWhite, false, FillRule::even_odd, ItemKind::ellipse_line});
      return;
    }
    for (const double from : {0, 90, 180, 270}) add_arc(center, radii, from, from + 90);
  }

  // Within a quadrant an arc stays in the box of its ends. Its chords are within a twentieth of a
  // pixel of it.
  void add_arc(const Vec3& center, const Vec3& radii, double from, double to) {
    const auto point = [&](double degrees) {
      const Vec2 unit = on_unit_circle(degrees);
      return center + Vec3{radii.x * unit.x, radii.y * unit.y, 0};
    };
    const Vec3 start = point(from);
    const Vec3 end = point(to);
    if (misses_picture(start, end)) return;
    if ((to - from) * std::sqrt(std::max(radii.x, radii.y)) <= 36) return add_line(start, end);
    add_arc(center, radii, from, (from + to) / 2);
    add_arc(center, radii, (from + to) / 2, to);
  }

  // A line is cut to the picture for the same reason.
  void add_line(const Vec3& from, const Vec3& to) {
    job_.check_at(lines_++);
    if (misses_picture(from, to)) return;
    double enter = 0;
    double leave = 1;
    const auto cut = [&](double start, double end, double size) {
      if (std::min(start, end) >= -kMargin && std::max(start, end) <= size + kMargin) return;
      const double low = (-kMargin - start) / (end - start);
      const double high = (size + kMargin - start) / (end - start);
      enter = std::max(enter, std::min(low, high));
      leave = std::min(leave, std::max(low, high));
    };
    cut(from.x, to.x, size_.x);
    cut(from.y, to.y, size_.y);
    if (enter > leave) return;
    const Vec3 start = from + enter * (to - from);
    if (chain_end_ != start) {
      end_chain();
      add_corner(start);
    }
    add_corner(leave == 1 ? to : from + leave * (to - from));
  }

  void add_corner(const Vec3& at) {
    builder_.reserve(1, 1, 1);
    builder_.add_corner(builder_.add_vertex(at.x, at.y));
    chain_end_ = at;
  }

  void end_chain() {
    if (!chain_end_) return;
    builder_.end_contour();
    builder_.end_item({0, kWhite, false, FillRule::even_odd, ItemKind::line});
    chain_end_.reset();
  }

  const DisplayList& list_;
  Vec2 size_;
  ListBuilder builder_;
  const Job& job_;
  std::uint64_t lines_ = 0;
  std::optional<Vec3> chain_end_;  // of the lines that are not in an item yet
};

}  // namespace

DisplayList true_outlines(const DisplayList& list, int width, int height, Job& job) {
  return Draughtsman(list, width, height, job).draw();
}

Settings smooth_canvas(int width, int height) {
  return {.width = width,
          .height = height,
          .sample = Sample::center,
          .antialias = std::int64_t{width} * height <= 1 << 22 ? 4 : 1};
}

}  // namespace pgon
