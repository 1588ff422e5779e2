#include "engine/geometry/layout.h"

#include <algorithm>
#include <utility>

#include "engine/core/error.h"
#include "engine/geometry/list_builder.h"
#include "engine/geometry/off_canvas.h"
#include "engine/geometry/pipeline.h"
#include "engine/geometry/plain_ellipses.h"
#include "engine/geometry/plain_polygons.h"
#include "engine/geometry/shapes.h"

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
  SceneWalker(const Scene& scene, const Settings& settings, Unseen unseen, Job& job)
      : scene_(scene),
        settings_(settings),
        unseen_(unseen),
        job_(job),
        builder_(settings, job),
        pipeline_(scene, settings, unseen, builder_, job) {}

  DisplayList build() && {
    const Range all{0, std::uint32_t(scene_.shapes.size())};
    const std::vector<Range> stretches =
        unseen_ == Unseen::left_out && !staged_ && !pipeline_.tests_depth()
            ? shapes_in_sight(scene_, settings_, builder_, job_)
            : std::vector{all};
    const bool whole = stretches.size() == 1 && stretches[0].count == all.count;
    if (whole) reserve();
    for (const Range stretch : stretches) {
      for (std::uint32_t index = stretch.first; index < stretch.end();) {
        index = add_some({index, stretch.end() - index});
      }
    }
    DisplayList list = std::move(builder_).finish(all.count, visibility());
    // A camera sees the same whatever the canvas's size.
    list.leaves_canvas = !scene_.camera && (list.leaves_canvas || !whole);
    return list;
  }

 private:
  // Most shapes with details are ellipses, whose one point gives two vertices.
  void reserve() {
    const std::size_t points = scene_.xy.size();
    const std::size_t shapes = scene_.shapes.size();
    builder_.reserve(std::min<std::size_t>(points + scene_.details.size(), job_.limits().vertices),
                     points + shapes + scene_.contour_sizes.size(), shapes);
  }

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

  // Only many shapes, none of them large, say anything about those to come.
  void report_progress(std::uint32_t shapes_done) {
    constexpr std::uint32_t kMany = 256;
    constexpr std::size_t kLarge = 4096;
    const std::size_t corners = builder_.list().corners.size();
    all_small_ = all_small_ && corners - std::exchange(corners_done_, corners) < kLarge;
    const bool telling = all_small_ && shapes_done >= kMany;
    builder_.set_progress(telling ? double(shapes_done) / double(scene_.shapes.size()) : 0);
  }

  // Adds the first of these top-level shapes, or many if they are plain, and returns the next.
  std::uint32_t add_some(Range shapes) {
    const std::uint32_t first = shapes.first;
    const Shape& shape = scene_.shapes[first];
    std::uint32_t next = first + 1;
    report_progress(first);
    if (!staged_ && is_plain(scene_, shape)) {
      next =
          add_plain_polygons(scene_, shapes, settings_.fill_rule, pipeline_.view(), builder_, job_);
    } else if (!staged_ && is_plain_ellipse(scene_, shape)) {
      next = add_plain_ellipses(scene_, shapes, settings_.fill_rule, builder_, job_);
    } else {
      blaming_shape(first, [&] { add_shape(shape, first); });
    }
    if (is_refused()) {
      const auto is_translucent = [](const Item& item) { return item.translucent; };
      blaming_shape(std::ranges::find_if(builder_.list().items, is_translucent)->shape,
                    [&] { check_opacity(); });
    }
    return next;
  }

  const Scene& scene_;
  const Settings& settings_;
  Unseen unseen_;
  Job& job_;
  ListBuilder builder_;
  Pipeline pipeline_;
  std::size_t corners_done_ = 0;
  bool all_small_ = true;
  const Instance top_{scene_, settings_};
  // Whether even plain shapes must go through the pipeline.
  const bool staged_ =
      scene_.camera || scene_.lights || settings_.cull != Cull::none || settings_.outline;
};

}  // namespace

DisplayList lay_out(const Scene& scene, const Settings& settings, Unseen unseen, Job& job) {
  return SceneWalker(scene, settings, unseen, job).build();
}

}  // namespace pgon
