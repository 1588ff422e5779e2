#include "tests/students/scenes.h"

#include <array>
#include <cmath>
#include <random>

namespace pgon::test {
namespace {

class SceneMaker {
 public:
  SceneMaker(SceneKind kind, std::uint32_t seed, int side)
      : kind_(kind), side_(side), random_(seed * kSceneKinds + unsigned(kind)) {
    scene_.settings.width = scene_.settings.height = side;
    steps_ = kind == SceneKind::integer      ? 1
             : kind == SceneKind::fractional ? std::array{2, 4, 10, 100, 1000}[below(5)]
                                             : std::array{1, 1, 2, 10, 1000}[below(5)];
    has_depth_ = kind == SceneKind::depth || kind == SceneKind::perspective ||
                 (kind == SceneKind::blending && below(2) == 0);
  }

  Scene make() && {
    if (kind_ == SceneKind::tiling) {
      add_tiling();
    } else {
      const int count = 1 + below(6) + (has_depth_ ? 1 : 0);
      for (int i = 0; i < count; ++i) add_polygon(outline());
    }
    return std::move(scene_);
  }

 private:
  // The standard distributions differ between libraries, and the generator does not.
  int below(int limit) { return int(random_() % unsigned(limit)); }
  double between(double low, double high) {
    return std::round((low + (high - low) * below(1 << 20) / (1 << 20)) * steps_) / steps_;
  }
  Color color() {
    const auto channel = [&] { return float(20 + below(81)) / 100; };
    return {channel(), channel(), channel(), 1};
  }

  std::vector<Vec2> outline() {
    const double margin = below(4) == 0 ? -0.2 * side_ : 1;
    const auto coordinate = [&] { return between(margin, side_ - margin); };
    std::vector<Vec2> points(has_depth_ || below(3) == 0 ? 3 : 4 + below(5));
    for (std::size_t i = 0; i < points.size(); ++i) {
      points[i] = {coordinate(), coordinate()};
      if (i > 0 && below(6) == 0)
        points[i].x = points[i - 1].x;
      else if (i > 0 && below(5) == 0)
        points[i].y = points[i - 1].y;
    }
    if (!has_depth_ && below(6) == 0) {
      const Vec2 a = points[0];
      const Vec2 b{coordinate(), coordinate()};
      return {a, {b.x, a.y}, b, {a.x, b.y}};
    }
    return points;
  }

  void add_polygon(const std::vector<Vec2>& points) {
    Shape shape{.points = {std::uint32_t(scene_.xy.size()), std::uint32_t(points.size())},
                .color = color()};
    const bool shaded = kind_ == SceneKind::colors || kind_ == SceneKind::perspective ||
                        (kind_ == SceneKind::depth && below(3) == 0);
    if (shaded) shape.first_color = std::uint32_t(scene_.colors.size());
    if (kind_ == SceneKind::blending) shape.opacity = float(2 + below(9)) / 10;
    for (const auto [x, y] : points) {
      const double w = kind_ == SceneKind::perspective ? 1 << below(3) : 1;
      const std::array all{x * w, y * w, (below(1300) - 300) / 1000.0 * w, w};
      scene_.add_point(std::span(all).first(kind_ == SceneKind::perspective ? 4
                                            : has_depth_                    ? 3
                                                                            : 2));
      if (shaded) scene_.colors.push_back(color());
    }
    scene_.shapes.push_back(shape);
  }

  void add_tiling() {
    const int cells = 2 + below(4);
    const double size = (side_ - 6.0) / cells;
    const double jitter = below(3) == 0 ? 0 : size / 5;
    std::vector<Vec2> grid;
    for (int i = 0; i < (cells + 1) * (cells + 1); ++i) {
      const auto near = [&](int line) {
        return between(3 + line * size - jitter, 3 + line * size + jitter);
      };
      grid.push_back({near(i % (cells + 1)), near(i / (cells + 1))});
    }
    for (int i = 0; i < cells * cells; ++i) {
      const int first = i + i / cells;
      const std::array corner{grid[first], grid[first + 1], grid[first + cells + 2],
                              grid[first + cells + 1]};
      const int cut = below(3);
      if (cut == 2) {
        add_polygon({corner.begin(), corner.end()});
      } else {
        add_polygon({corner[cut], corner[cut + 1], corner[cut + 2]});
        add_polygon({corner[cut], corner[(cut + 3) % 4], corner[cut + 2]});
      }
    }
  }

  SceneKind kind_;
  int side_;
  std::mt19937 random_;
  int steps_;  // coordinates are multiples of its inverse
  bool has_depth_;
  Scene scene_;
};

}  // namespace

Scene random_scene(SceneKind kind, std::uint32_t seed, int side) {
  return SceneMaker(kind, seed, side).make();
}

}  // namespace pgon::test
