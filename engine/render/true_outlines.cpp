#include "engine/render/true_outlines.h"

#include <algorithm>
#include <cmath>

#include "engine/geometry/algebra.h"
#include "engine/geometry/list_builder.h"

namespace pgon {
namespace {

class Draughtsman {
 public:
  Draughtsman(const DisplayList& list, int width, int height, Job& job)
      : list_(list),
        size_{double(width), double(height)},
        builder_(smooth_canvas(width, height), job),
        job_(job) {}

  DisplayList draw() && {
    for (const Item& item : list_.items) {
      if (item.kind == ItemKind::ellipse || item.kind == ItemKind::ellipse_line) {
        const std::span<const Corner> box = list_.corners_of(item);
        add_ellipse(place(box[0].vertex()), place(box[1].vertex()));
      }
      list_.for_each_edge(
          item, [&](std::uint32_t from, std::uint32_t to) { add_line(place(from), place(to)); });
    }
    return std::move(builder_).finish(1, Visibility::painter);
  }

 private:
  Vec3 place(std::uint32_t vertex) const {
    const FixedPoint point = list_.vertices[vertex];
    return {double(point.x) * size_.x / double(list_.width * kGrid),
            double(point.y) * size_.y / double(list_.height * kGrid), 0};
  }

  // As chords that stay within a twentieth of a pixel.
  void add_ellipse(const Vec3& low, const Vec3& high) {
    const Vec3 half = 0.5 * (high - low);
    const int chords = 8 + int(10 * std::sqrt(std::max(half.x, half.y)));
    const auto point = [&](int i) {
      const Vec2 unit = on_unit_circle(360.0 * i / chords);
      return low + half + Vec3{half.x * unit.x, half.y * unit.y, 0};
    };
    for (int i = 0; i < chords; ++i) add_line(point(i), point(i + 1));
  }

  // Enlarged, a line may pass the limit on coordinates, so it is cut to the picture.
  void add_line(const Vec3& from, const Vec3& to) {
    constexpr double kMargin = 4;
    job_.check_at(lines_++);
    double enter = 0;
    double leave = 1;
    const auto cut = [&](double start, double end, double size) {
      if (std::max(start, end) < -kMargin || std::min(start, end) > size + kMargin) leave = -1;
      if (start == end) return;
      const double low = (-kMargin - start) / (end - start);
      const double high = (size + kMargin - start) / (end - start);
      enter = std::max(enter, std::min(low, high));
      leave = std::min(leave, std::max(low, high));
    };
    cut(from.x, to.x, size_.x);
    cut(from.y, to.y, size_.y);
    if (enter > leave) return;
    builder_.reserve(2, 2, 1);
    for (const double t : {enter, leave}) {
      const Vec3 end = from + t * (to - from);
      builder_.add_corner(builder_.add_vertex(end.x, end.y));
    }
    builder_.end_contour();
    builder_.end_item({0, kWhite, false, FillRule::even_odd, ItemKind::line});
  }

  const DisplayList& list_;
  Vec2 size_;
  ListBuilder builder_;
  const Job& job_;
  std::uint64_t lines_ = 0;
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
