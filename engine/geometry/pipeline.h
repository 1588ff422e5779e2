#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/core/job.h"
#include "engine/geometry/camera.h"
#include "engine/geometry/figure.h"
#include "engine/geometry/instance.h"
#include "engine/geometry/layout.h"
#include "engine/geometry/list_builder.h"
#include "engine/geometry/shading.h"

namespace pgon {

// Takes figures from object space to the display list, by the textbook's stages: the modelling
// transform, the viewing transform, culling, lighting, clipping and projection.
class Pipeline {
 public:
  Pipeline(const Scene& scene, const Settings& settings, Unseen unseen, ListBuilder& builder,
           Job& job);

  // All contours make one face. The instance's `fill`, `pattern` and `outline` apply.
  void draw_polygon(const Instance& instance, const Figure& figure);
  // Each contour is a face.
  void draw_faces(const Instance& instance, const Figure& figure);
  // Each contour is a chain of lines. They are neither culled nor lit.
  void draw_lines(const Instance& instance, const Figure& figure, bool closed);

  // From the instance's space to homogeneous pixels: a point lands on (x / w, y / w), at depth
  // z / w. Under a camera, only what has -w <= z <= w is seen.
  Matrix to_screen(const Instance& instance) const {
    return compose(instance.model, view_.to_screen);
  }
  const View& view() const { return view_; }
  bool has_camera() const { return view_.volume.has_value(); }
  // Whether depth decides what shows, and not the order of the items.
  bool tests_depth() const { return tests_depth_; }

  // Counts points that are about to be computed against the vertex limit, and charges for them.
  void admit(std::int64_t points);

  // For items that are not made of faces or lines.
  ItemStyle style_of(const Instance& instance);
  ListBuilder& builder() { return builder_; }
  const Settings& settings() const { return settings_; }
  Job& job() { return job_; }

 private:
  // A figure in world space, on its way.
  struct Subject {
    const Instance& instance;
    const Figure& world;
    const FigureShader& shader;
    ItemStyle style;
  };

  void make_room_for_outlined(const Figure& figure);
  Figure to_world(const Instance& instance, const Figure& figure);
  ItemStyle face_style(const Instance& instance, const Figure& figure, const FigureShader& shader);

  bool add_flat_contour(const Figure& world);
  // `sizes` divides the corners into contours.
  void draw_face(const Subject& subject, Range corners, std::span<const std::uint32_t> sizes);
  void end_face(const Subject& subject, const ItemStyle& style);
  void drop_face(const Subject& subject);
  unsigned view_corners(const Figure& world, Range corners);
  bool faces_back(bool cut);
  Color light_corners(const Subject& subject, Range corners, bool back);
  void clip_contours();
  void add_contours(bool vertex_colors);
  void add_corner(const ClipVertex& vertex, bool vertex_colors);
  void add_chain(const ItemStyle& style, bool cut, bool by_segment);

  const Settings& settings_;
  Unseen unseen_;
  ListBuilder& builder_;
  Job& job_;
  View view_;
  std::optional<Lighting> lighting_;
  bool tests_depth_;
  std::int64_t admitted_ = 0;
  std::vector<std::uint32_t> pattern_details_;  // for each of the scene's patterns, once it is used

  // The figure and the face at hand.
  PointStore world_;
  std::vector<ClipVertex> face_, clipped_, contour_, scratch_;
  std::vector<std::uint32_t> sizes_;
  Buffer<FixedPoint> snapped_;
  Buffer<Color> colors_;
};

}  // namespace pgon
