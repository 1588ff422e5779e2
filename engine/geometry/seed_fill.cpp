#include "engine/geometry/shapes.h"

namespace pgon {

void draw_seed_fill(const Instance& instance, Pipeline& pipeline) {
  const Visibility visibility = pipeline.settings().visibility;
  if (pipeline.tests_depth()) {
    reject("a seed fill acts on the picture drawn so far, so it needs visibility=painter{}",
           visibility == Visibility::automatic ? ", which a scene with depths must ask for" : "");
  }
  const Vec4 seed = pipeline.to_screen(instance) * instance.points()[0];
  if (pipeline.has_camera() && !(std::abs(seed.z) <= seed.w)) return;
  if (!(seed.w > 0)) reject("the transform gives the seed w = {}, which must be positive", seed.w);
  SeedFill fill{instance.details->connectivity};
  if (instance.shape->type == ShapeType::boundary_fill) {
    fill.boundary = to_pixel(instance.details->boundary);
  }
  pipeline.builder().add_seed_fill({seed.x / seed.w, seed.y / seed.w}, fill,
                                   pipeline.style_of(instance));
}

}  // namespace pgon
