#include "engine/geometry/build.h"

#include <algorithm>

#include "engine/core/error.h"
#include "engine/geometry/depth_sort/depth_sort.h"
#include "engine/geometry/flat_shapes.h"
#include "engine/geometry/list_builder.h"
#include "engine/geometry/pipeline.h"
#include "engine/geometry/plain_polygons.h"
#include "engine/geometry/solid_shapes.h"
#include "engine/render/seed_fills.h"

namespace pgon {
namespace {

// Where each type of shape turns into faces, lines or other items.
void draw(const Instance& instance, Pipeline& pipeline) {
  const Figure own = figure_of(*instance.scene, *instance.shape);
  switch (instance.shape->type) {
    case ShapeType::polygon: return pipeline.draw_polygon(instance, own);
    case ShapeType::polyline: return pipeline.draw_lines(instance, own, instance.shape->closed);
    case ShapeType::circle:
    case ShapeType::ellipse: return draw_ellipse(instance, pipeline);
    case ShapeType::spline: return draw_spline(instance, pipeline);
    case ShapeType::flood_fill:
    case ShapeType::boundary_fill: return draw_seed_fill(instance, pipeline);
    case ShapeType::mesh:
      return (instance.details->edge_table ? draw_edge_table : draw_mesh)(instance, pipeline);
    case ShapeType::extrude: return draw_extrusion(instance, pipeline);
    case ShapeType::revolve: return draw_revolution(instance, pipeline);
    case ShapeType::patch: return draw_patch(instance, pipeline);
    case ShapeType::group: return;  // its members come one by one
  }
}

class SceneWalker {
 public:
  SceneWalker(const Scene& scene, const Settings& settings, DroppedFaces dropped, Job& job)
      : scene_(scene),
        settings_(settings),
        job_(job),
        builder_(settings, job),
        pipeline_(scene, settings, dropped, builder_, job) {}

  DisplayList build() && {
    const std::size_t shapes = scene_.shapes.size();
    builder_.reserve(scene_.xy.size(), scene_.xy.size() + shapes + scene_.contour_sizes.size(),
                     shapes);
    const bool staged =
        scene_.camera || scene_.lights || settings_.cull != Cull::none || settings_.outline;
    for (std::uint32_t index = 0; index < shapes;) {
      if (!staged && is_plain(scene_, scene_.shapes[index])) {
        index = add_plain(index);
      } else {
        blaming_shape(index, [&] { add_shape(scene_.shapes[index], index); });
        ++index;
      }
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

  bool is_refused() const {
    return builder_.list().translucent && settings_.visibility == Visibility::zbuffer;
  }

  void check_opacity() const {
    if (is_refused()) reject("a z-buffer cannot draw a translucent shape; use visibility=abuffer");
  }

  void add_shape(const Shape& shape, std::uint32_t index) {
    Instance instance = top_.enter(shape);
    instance.index = index;
    for_each_leaf(instance, [&](const Instance& leaf) {
      draw(leaf, pipeline_);
      check_opacity();
    });
  }

  // Returns the next shape.
  std::uint32_t add_plain(std::uint32_t first) {
    const std::uint32_t next =
        add_plain_polygons(scene_, first, settings_.fill_rule, pipeline_.view(), builder_, job_);
    if (is_refused()) {
      const auto is_translucent = [](const Item& item) { return item.translucent; };
      blaming_shape(std::ranges::find_if(builder_.list().items, is_translucent)->shape,
                    [&] { check_opacity(); });
    }
    return next;
  }

  const Scene& scene_;
  const Settings& settings_;
  Job& job_;
  ListBuilder builder_;
  Pipeline pipeline_;
  const Instance top_{scene_, settings_};
};

}  // namespace

DisplayList build_display_list(const Scene& scene, const Settings& settings, Job& job,
                               DroppedFaces dropped) {
  const Job::Timer timer(job, Stage::raster);
  DisplayList list = SceneWalker(scene, settings, dropped, job).build();
  grow_seed_fills(list, job);
  if (list.visibility == Visibility::depth_sort) sort_by_depth(list, job);
  return list;
}

}  // namespace pgon
