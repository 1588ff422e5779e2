#include "engine/geometry/build.h"

#include <cmath>

#include "engine/core/error.h"
#include "engine/geometry/list_builder.h"

namespace pgon {
namespace {

Color faded(Color color, float opacity) {
  color.a *= opacity;
  return color;
}

class SceneWalker {
 public:
  SceneWalker(const Scene& scene, const Settings& settings, Job& job)
      : scene_(scene), settings_(settings), builder_(settings, job) {}

  DisplayList build() && {
    const std::size_t shapes = scene_.shapes.size();
    builder_.reserve(scene_.xy.size(), scene_.xy.size() + shapes + scene_.contour_sizes.size(),
                     shapes);
    for (std::uint32_t index = 0; index < shapes; ++index) {
      try {
        add_polygon(scene_.shapes[index], index);
      } catch (Error& error) {
        if (error.fault == Fault::invalid) error.place.shape = index;
        throw;
      }
    }
    return std::move(builder_).finish(std::uint32_t(shapes), visibility());
  }

 private:
  Visibility visibility() const {
    if (settings_.visibility != Visibility::automatic) return settings_.visibility;
    if (scene_.z.empty()) return Visibility::painter;
    return builder_.list().translucent ? Visibility::abuffer : Visibility::zbuffer;
  }

  void add_polygon(const Shape& shape, std::uint32_t index) {
    std::uint32_t vertex = add_points(shape);
    const auto add_contour = [&](std::uint32_t size) {
      for (std::uint32_t i = 0; i < size; ++i) builder_.add_corner(vertex++);
      builder_.close_contour();
    };
    if (shape.contours.count == 0) add_contour(shape.points.count);
    for (const std::uint32_t size : shape.contours.of(scene_.contour_sizes)) add_contour(size);

    const Item& item = builder_.end_item({index, faded(shape.color.value_or(kWhite), shape.opacity),
                                          shape.first_color != kNone,
                                          shape.fill_rule.value_or(settings_.fill_rule)});
    if (item.translucent && settings_.visibility == Visibility::zbuffer) {
      reject("a z-buffer cannot draw a translucent shape; use visibility=abuffer");
    }
  }

  // Returns the index of the first vertex.
  std::uint32_t add_points(const Shape& shape) {
    const auto first = std::uint32_t(builder_.list().vertices.size());
    std::uint32_t i = 0;
    try {
      for (; i < shape.points.count; ++i) {
        add_point(shape.points.first + i);
        if (shape.first_color != kNone) {
          builder_.set_color(faded(scene_.colors[shape.first_color + i], shape.opacity));
        }
      }
    } catch (Error& error) {
      error.place.point = i;
      throw;
    }
    return first;
  }

  void add_point(std::size_t index) {
    if (index >= scene_.w.size()) {
      builder_.add_vertex(scene_.xy[index].x, scene_.xy[index].y);
      if (index < scene_.z.size()) builder_.set_depth(scene_.z[index]);
      return;
    }
    const auto [x, y, z, w] = scene_.point(index);
    if (!std::isfinite(z / w) || !std::isfinite(1 / w)) reject("w = {} is too small", w);
    builder_.add_vertex(x / w, y / w);
    builder_.set_depth(z / w);
    builder_.set_inverse_w(1 / w);
  }

  const Scene& scene_;
  const Settings& settings_;
  ListBuilder builder_;
};

}  // namespace

DisplayList build_display_list(const Scene& scene, const Settings& settings, Job& job) {
  const Job::Timer timer(job, Stage::raster);
  return SceneWalker(scene, settings, job).build();
}

}  // namespace pgon
