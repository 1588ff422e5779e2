#pragma once

#include <cstdint>

#include "engine/core/job.h"
#include "engine/geometry/figure.h"
#include "engine/geometry/instance.h"
#include "engine/geometry/list_builder.h"

namespace pgon {

// Takes figures from object space to the display list.
class Pipeline {
 public:
  Pipeline(const Scene& scene, const Settings& settings, ListBuilder& builder, Job& job);

  // All contours make one face. The instance's `fill`, `pattern` and `outline` apply.
  void draw_polygon(const Instance& instance, const Figure& figure);
  // Each contour is a face.
  void draw_faces(const Instance& instance, const Figure& figure);
  // Each contour is a chain of lines.
  void draw_lines(const Instance& instance, const Figure& figure, bool closed);

  // From the instance's space to homogeneous pixels: a point lands on (x / w, y / w), at depth
  // z / w. Under a camera, only what has -w <= z <= w is seen.
  Matrix to_screen(const Instance& instance) const;
  bool has_camera() const { return false; }

  // Counts points that are about to be computed against the vertex limit, and charges for them.
  void admit(std::int64_t points);

  // For items that are not made of faces or lines.
  ListBuilder& builder() { return builder_; }
  const Settings& settings() const { return settings_; }
  Job& job() { return job_; }

 private:
  std::uint32_t add_points(const Instance& instance, const Figure& figure);
  void add_contour(const Figure& figure, Range corners, std::uint32_t first_vertex);
  void end_face(const Instance& instance, const Figure& figure);

  const Settings& settings_;
  ListBuilder& builder_;
  Job& job_;
};

}  // namespace pgon
