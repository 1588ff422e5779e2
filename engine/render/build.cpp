#include "engine/render/build.h"

#include "engine/geometry/depth_sort/depth_sort.h"
#include "engine/render/seed_fills.h"

namespace pgon {

DisplayList build_display_list(const Scene& scene, const Settings& settings, Job& job,
                               Unseen unseen) {
  const Job::Timer timer(job, Stage::raster);
  DisplayList list = lay_out(scene, settings, unseen, job);
  grow_seed_fills(list, job);
  if (list.visibility == Visibility::depth_sort) sort_by_depth(list, job);
  return list;
}

}  // namespace pgon
