#include "engine/geometry/build.h"

#include <cmath>

#include "engine/core/error.h"
#include "engine/geometry/list_builder.h"
#include "engine/geometry/pipeline.h"
#include "engine/geometry/projection.h"
#include "engine/geometry/solid_shapes.h"

namespace pgon {
namespace {

Color faded(Color color, float opacity) {
  color.a *= opacity;
  return color;
}

// Where each type of shape turns into faces, lines or other items.
void draw(const Instance& instance, Pipeline& pipeline) {
  const Figure own = figure_of(*instance.scene, *instance.shape);
  switch (instance.shape->type) {
    case ShapeType::polygon: return pipeline.draw_polygon(instance, own);

    case ShapeType::mesh: return draw_mesh(instance, pipeline);
    case ShapeType::extrude: return draw_extrusion(instance, pipeline);
    case ShapeType::revolve: return draw_revolution(instance, pipeline);
    case ShapeType::patch: return draw_patch(instance, pipeline);

    default: reject("this type of shape cannot be drawn");
  }
}

class SceneWalker {
 public:
  SceneWalker(const Scene& scene, const Settings& settings, Job& job)
      : scene_(scene),
        settings_(settings),
        builder_(settings, job),
        pipeline_(scene, settings, builder_, job) {}

  DisplayList build() && {
    const std::size_t shapes = scene_.shapes.size();
    builder_.reserve(scene_.xy.size(), scene_.xy.size() + shapes + scene_.contour_sizes.size(),
                     shapes);
    const bool staged =
        scene_.camera || scene_.lights || settings_.cull != Cull::none || settings_.outline;
    for (std::uint32_t index = 0; index < shapes; ++index) {
      blaming_shape(index, [&] {
        const Shape& shape = scene_.shapes[index];
        if (staged || shape.type != ShapeType::polygon || shape.details != kNone) {
          return add_shape(shape, index);
        }
        add_plain_polygon(shape, index);
        check_opacity();
      });
    }
    DisplayList list = std::move(builder_).finish(std::uint32_t(shapes), visibility());
    // A camera sees the same whatever the canvas's size.
    if (scene_.camera) list.leaves_canvas = false;
    return list;
  }

 private:
  Visibility visibility() const {
    if (settings_.visibility != Visibility::automatic) return settings_.visibility;
    if (!pipeline_.tests_depth() && builder_.list().z.empty()) return Visibility::painter;
    return builder_.list().translucent ? Visibility::abuffer : Visibility::zbuffer;
  }

  void check_opacity() const {
    if (builder_.list().translucent && settings_.visibility == Visibility::zbuffer) {
      reject("a z-buffer cannot draw a translucent shape; use visibility=abuffer");
    }
  }

  void add_shape(const Shape& shape, std::uint32_t index) {
    Instance top(scene_, settings_);
    top.index = index;
    for_each_leaf(top.enter(shape), [&](const Instance& leaf) {
      draw(leaf, pipeline_);
      check_opacity();
    });
  }

  // The commonest shape is in screen space already, and no stage of the pipeline would change it.
  void add_plain_polygon(const Shape& shape, std::uint32_t index) {
    std::uint32_t vertex = add_points(shape);
    const auto add_contour = [&](std::uint32_t size) {
      for (std::uint32_t i = 0; i < size; ++i) builder_.add_corner(vertex++);
      builder_.close_contour();
    };
    if (shape.contours.count == 0) add_contour(shape.points.count);
    for (const std::uint32_t size : shape.contours.of(scene_.contour_sizes)) add_contour(size);
    builder_.end_item({index, faded(shape.color.value_or(kWhite), shape.opacity),
                       shape.first_color != kNone, shape.fill_rule.value_or(settings_.fill_rule)});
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
    const Vec4 point = scene_.point(index);
    if (!is_computable(point, pipeline_.view())) reject_point(point, pipeline_.view());
    const ScreenVertex vertex = project(point, pipeline_.view());
    builder_.add_vertex(vertex.x, vertex.y);
    builder_.set_depth(vertex.z);
    builder_.set_inverse_w(vertex.inverse_w);
  }

  const Scene& scene_;
  const Settings& settings_;
  ListBuilder builder_;
  Pipeline pipeline_;
};

}  // namespace

DisplayList build_display_list(const Scene& scene, const Settings& settings, Job& job) {
  const Job::Timer timer(job, Stage::raster);
  return SceneWalker(scene, settings, job).build();
}

}  // namespace pgon
