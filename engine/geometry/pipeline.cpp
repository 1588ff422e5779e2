#include "engine/geometry/pipeline.h"

#include <algorithm>

#include "engine/core/chunks.h"
#include "engine/geometry/culling.h"
#include "engine/geometry/mesh_pass.h"
#include "engine/geometry/polygon_normal.h"
#include "engine/geometry/projection.h"

namespace pgon {
namespace {

using Rate = FigureShader::Rate;

// With fewer faces than this, a MeshPass does not repay its set-up.
constexpr std::size_t kLargeMesh = 32;
// What view_corners returns when all of them are outside one plane.
constexpr unsigned kAllOutside = ~0U;

// Whether it may give a z to a point that has none.
bool lifts(const Matrix& m) {
  return m[8] != 0 || m[9] != 0 || m[11] != 0;
}

bool has_depth(const Scene& scene, const Settings& settings) {
  if (scene.camera || !scene.z.empty()) return true;
  if (scene.details.empty() && !settings.outline) return false;
  const auto sweeps_in_z = [&](const Shape& shape) {
    return shape.type == ShapeType::revolve ||
           (shape.type == ShapeType::extrude && scene.details_of(shape).by.z != 0);
  };
  return std::ranges::any_of(scene.transforms, lifts) ||
         std::ranges::any_of(scene.shapes, sweeps_in_z) ||
         std::ranges::any_of(scene.members, sweeps_in_z);
}

}  // namespace

Pipeline::Pipeline(const Scene& scene, const Settings& settings, Unseen unseen,
                   ListBuilder& builder, Job& job)
    : settings_(settings),
      unseen_(unseen),
      builder_(builder),
      job_(job),
      view_(scene, settings, job),
      tests_depth_(settings.visibility == Visibility::automatic
                       ? has_depth(scene, settings)
                       : settings.visibility != Visibility::painter),
      pattern_details_(scene.patterns.size(), kNoDetail) {
  if (scene.lights) lighting_.emplace(*scene.lights, view_);
}

void Pipeline::admit(std::int64_t points) {
  constexpr std::int64_t kBytesPerPoint = 96;  // with its share of the faces
  admitted_ = std::max<std::int64_t>(admitted_, std::ssize(builder_.list().vertices)) + points;
  job_.limits().check_vertices(admitted_);
  job_.reserve(points * kBytesPerPoint);
}

ItemStyle Pipeline::style_of(const Instance& instance) {
  ItemStyle style{instance.index, instance.faded(instance.color), false, instance.fill_rule};
  if (instance.pattern == kNone) return style;
  std::uint32_t& detail = pattern_details_[instance.pattern];
  if (detail == kNoDetail) {
    const PatternBits& pattern = instance.scene->patterns[instance.pattern];
    detail = builder_.add_pattern(pattern.width, pattern.bits);
  }
  style.detail = detail;
  return style;
}

// A face that is not filled is its edges: in the outline's colour or, without one, in its own.
ItemStyle Pipeline::face_style(const Instance& instance, const Figure& figure,
                               const FigureShader& shader) {
  ItemStyle style = style_of(instance);
  style.curved = figure.curved;
  style.vertex_colors = shader.rate() >= Rate::point;
  if (instance.fill) return style;
  style.kind = ItemKind::line;
  style.detail = kNoDetail;
  if (instance.outline) {
    style.color = instance.faded(*instance.outline);
    style.vertex_colors = false;
  }
  return style;
}

void Pipeline::draw_polygon(const Instance& instance, const Figure& figure) {
  Figure world = to_world(instance, figure);
  if (world.normal_source == Normals::averaged) world.normal_source = Normals::faceted;
  const FigureShader shader(instance, world, view_, lighting_, settings_.shading, job_);
  const Subject subject{instance, world, shader, face_style(instance, world, shader)};
  if (!lighting_ && settings_.cull == Cull::none && add_flat_contour(world)) {
    builder_.close_contour();
    return end_face(subject, subject.style);
  }
  const Range all{0, world.corner_count()};
  draw_face(subject, all, world.sizes.empty() ? std::span(&all.count, 1) : world.sizes);
}

// A flat curve has many points that no stage would change. False for any other figure, and for one
// with a fault, which the stages then name.
bool Pipeline::add_flat_contour(const Figure& world) {
  const Points& points = world.points;
  if (has_camera() || !points.z.empty() || !points.w.empty() || !world.colors.empty() ||
      !world.corners.empty() || world.sizes.size() > 1) {
    return false;
  }
  builder_.reserve(points.size(), points.size() + 1, 1);
  return builder_.add_corners(points.xy);
}

void Pipeline::draw_faces(const Instance& instance, const Figure& figure) {
  if (figure.sizes.empty()) return;
  const Figure world = to_world(instance, figure);
  const FigureShader shader(instance, world, view_, lighting_, settings_.shading, job_);
  const Subject subject{instance, world, shader, face_style(instance, world, shader)};
  const auto draw = [&](Range face) { draw_face(subject, face, {&face.count, 1}); };
  if (world.sizes.size() >= kLargeMesh && !world.corners.empty() && !instance.outline) {
    const MeshPass pass{world, view_, shader, settings_.cull, unseen_, subject.style, draw};
    return pass.run(builder_, job_);
  }
  if (world.sizes.size() >= kLargeMesh) make_room_for_outlined(world);
  std::uint64_t count = 0;
  world.for_each_contour([&](Range face) {
    job_.check_at(count++);
    draw(face);
  });
}

// Growing step by step would copy the list many times. Near the vertex limit it must, since
// culling may yet keep the figure under it.
void Pipeline::make_room_for_outlined(const Figure& figure) {
  const std::size_t items = 2 * figure.sizes.size();
  const std::size_t corners = 2 * std::size_t{figure.corner_count()} + items;
  if (std::ssize(builder_.list().vertices) + std::int64_t(corners) > job_.limits().vertices) return;
  builder_.reserve(corners, corners, items);
}

// The modelling transform.
Figure Pipeline::to_world(const Instance& instance, const Figure& figure) {
  const Matrix& model = instance.model;
  if (model == kIdentity) return figure;
  const Points& points = figure.points;
  const bool projective = Vec4{model[12], model[13], model[14], model[15]} != Vec4{0, 0, 0, 1};
  if (points.size() > world_.xy.capacity()) {
    job_.reserve(std::int64_t(points.size() * sizeof(Vec4)));
  }
  world_.xy.resize(points.size());
  world_.z.resize(!points.z.empty() || lifts(model) ? points.size() : 0);
  world_.w.resize(!points.w.empty() || projective ? points.size() : 0);
  for_each_chunk(job_, points.size(), [this, points, model](Range chunk) {
    for (std::uint32_t i = chunk.first; i < chunk.end(); ++i) {
      const Vec4 point = model * points[i];
      world_.xy[i] = {point.x, point.y};
      if (!world_.z.empty()) world_.z[i] = point.z;
      if (!world_.w.empty()) world_.w[i] = point.w;
    }
  });
  Figure world = figure;
  world.points = world_.points();
  return world;
}

void Pipeline::draw_face(const Subject& subject, Range corners,
                         std::span<const std::uint32_t> sizes) {
  const unsigned outside = view_corners(subject.world, corners);
  if (outside == kAllOutside) return drop_face(subject);
  sizes_.assign(sizes.begin(), sizes.end());

  const bool sided = settings_.cull != Cull::none || subject.shader.is_two_sided();
  const bool back = sided && faces_back(outside != 0);
  if (is_culled(back, settings_.cull)) return drop_face(subject);

  ItemStyle style = subject.style;
  style.color = light_corners(subject, corners, back);

  if (outside != 0) {
    clip_contours();
    if (face_.empty()) return drop_face(subject);
  }

  add_contours(style.vertex_colors);
  end_face(subject, style);
}

void Pipeline::end_face(const Subject& subject, const ItemStyle& style) {
  builder_.end_item(style);
  const Instance& instance = subject.instance;
  if (instance.fill && instance.outline) {
    builder_.add_outline(instance.faded(*instance.outline), tests_depth_);
  }
}

void Pipeline::drop_face(const Subject& subject) {
  if (unseen_ != Unseen::all_kept || subject.style.kind != ItemKind::polygon) return;
  ItemStyle style = subject.style;
  style.color = kWhite;
  builder_.reserve(0, 0, 1);
  builder_.end_item(style);
}

// The viewing transform. Returns the planes that any corner is outside of, or kAllOutside.
unsigned Pipeline::view_corners(const Figure& world, Range corners) {
  if (corners.count > face_.capacity()) job_.reserve(4 * sizeof(ClipVertex) * corners.count);
  face_.resize(corners.count);
  unsigned any = 0;
  unsigned every = ~0U;
  for (std::uint32_t i = 0; i < corners.count; ++i) {
    const std::uint32_t point = world.point_at(corners.first + i);
    const Vec4 at = has_camera() ? view_.to_screen * world.points[point] : world.points[point];
    face_[i] = {at, kWhite};
    try {
      if (!is_computable(at, view_)) reject_point(at, view_);
      // Nothing is clipped without a camera, so here is where the point at fault is known.
      if (!has_camera()) builder_.snap(at.x / at.w), builder_.snap(at.y / at.w);
    } catch (Error& error) {
      if (!world.generated) error.place.point = point;
      throw;
    }
    const unsigned code = has_camera() ? view_.volume->outcode(at) : 0;
    any |= code;
    every &= code;
  }
  return (any & every) != 0 ? kAllOutside : any;
}

// By the area of the face as it will be drawn. One that will be cut has no such area yet, but the
// determinants of its homogeneous x, y and w have the same sign, even behind the eye.
bool Pipeline::faces_back(bool cut) {
  double determinant = 0;
  Int128 area = 0;
  const ClipVertex* contour = face_.data();
  for (const std::uint32_t size : sizes_) {
    if (cut && size > 0) {
      const auto xyw = [&](std::uint32_t i) {
        return Vec3{contour[i].at.x, contour[i].at.y, contour[i].at.w};
      };
      determinant += dot(xyw(0), area_normal(size, xyw));
    } else {
      snapped_.clear();
      for (const ClipVertex& corner : std::span(contour, size)) {
        const ScreenVertex vertex = project(corner.at, view_);
        snapped_.push_back({builder_.snap(vertex.x), builder_.snap(vertex.y)});
      }
      area += doubled_area(size, [&](std::uint32_t i) { return snapped_[i]; });
    }
    contour += size;
  }
  return cut ? is_back(determinant, view_) : is_back(area, view_);
}

// Returns the face's colour, or gives the corners theirs.
Color Pipeline::light_corners(const Subject& subject, Range corners, bool back) {
  Color color = subject.style.color;
  const bool own_color = subject.instance.fill || !subject.instance.outline;
  if (corners.count == 0 || !own_color) return color;
  if (subject.shader.rate() == Rate::face) subject.shader.shade_faces({&corners, 1}, &color);
  if (subject.style.vertex_colors) {
    colors_.resize(corners.count);
    subject.shader.shade_corners({&corners, 1}, back, colors_.data());
    for (std::uint32_t i = 0; i < corners.count; ++i) face_[i].color = colors_[i];
  }
  return color;
}

void Pipeline::clip_contours() {
  clipped_.clear();
  const ClipVertex* next = face_.data();
  for (std::uint32_t& size : sizes_) {
    contour_.assign(next, next + size);
    next += size;
    view_.volume->clip_contour(contour_, scratch_);
    size = std::uint32_t(contour_.size());
    clipped_.insert(clipped_.end(), contour_.begin(), contour_.end());
  }
  face_.swap(clipped_);
}

void Pipeline::add_contours(bool vertex_colors) {
  builder_.reserve(face_.size(), face_.size() + sizes_.size(), 1);
  const ClipVertex* next = face_.data();
  for (const std::uint32_t size : sizes_) {
    for (std::uint32_t i = 0; i < size; ++i) add_corner(*next++, vertex_colors);
    builder_.close_contour();
  }
}

// Projection.
void Pipeline::add_corner(const ClipVertex& vertex, bool vertex_colors) {
  const ScreenVertex screen = project(vertex.at, view_);
  builder_.add_corner(builder_.add_vertex(screen.x, screen.y));
  if (screen.z != 0) builder_.set_depth(screen.z);
  if (!vertex_colors) return;
  if (screen.inverse_w != 1) builder_.set_inverse_w(screen.inverse_w);
  builder_.set_color(vertex.color);
}

void Pipeline::draw_lines(const Instance& instance, const Figure& figure, bool closed) {
  const Figure world = to_world(instance, figure);
  ItemStyle style = style_of(instance);
  style.kind = ItemKind::line;
  style.detail = kNoDetail;
  style.vertex_colors = !world.colors.empty();
  style.curved = world.curved;
  if (add_flat_contour(world)) {
    closed ? builder_.close_contour() : builder_.end_contour();
    builder_.end_item(style);
    return;
  }
  // Depth sorting orders planes, and a chain need not lie in one.
  const bool by_segment =
      settings_.visibility == Visibility::depth_sort && (has_camera() || !world.points.z.empty());
  std::uint64_t count = 0;
  world.for_each_contour([&](Range corners) {
    job_.check_at(count++);
    const unsigned outside = view_corners(world, corners);
    if (outside == kAllOutside || face_.empty()) return;
    for (std::uint32_t i = 0; style.vertex_colors && i < corners.count; ++i) {
      face_[i].color = instance.faded(world.colors[world.point_at(corners.first + i)]);
    }
    if (closed || face_.size() == 1) face_.push_back(face_.front());
    add_chain(style, outside != 0, by_segment);
  });
  builder_.reserve(0, 0, 1);
  if (!by_segment) builder_.end_item(style);
}

// A contour ends wherever clipping breaks the chain.
void Pipeline::add_chain(const ItemStyle& style, bool cut, bool by_segment) {
  const std::size_t most = cut || by_segment ? 2 * face_.size() : face_.size();
  builder_.reserve(most, most, by_segment ? face_.size() : 0);
  bool open = false;
  for (std::size_t i = 1; i < face_.size(); ++i) {
    ClipVertex from = face_[i - 1];
    ClipVertex to = face_[i];
    if (cut && !view_.volume->clip_line(from, to)) continue;
    if (!open) add_corner(from, style.vertex_colors);
    add_corner(to, style.vertex_colors);
    open = !by_segment && i + 1 < face_.size() && to.at == face_[i].at;
    if (!open) builder_.end_contour();
    if (by_segment) builder_.end_item(style);
  }
}

}  // namespace pgon
