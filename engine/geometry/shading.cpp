#include "engine/geometry/shading.h"

#include "engine/geometry/polygon_normal.h"

namespace pgon {

FigureShader::FigureShader(const Instance& instance, const Figure& world, const View& view,
                           const std::optional<Lighting>& lighting, Shading shading, const Job& job)
    : instance_(instance),
      figure_(world),
      view_(view),
      lighting_(lighting ? &*lighting : nullptr),
      job_(job),
      cartesian_(world.points.z.size() == world.points.size() && world.points.w.empty()),
      flat_(shading == Shading::flat) {
  if (!lighting) {
    rate_ = world.colors.empty() ? Rate::figure : Rate::point;
  } else if (flat_) {
    rate_ = world.colors.empty() ? Rate::face : Rate::corner;
  } else if (world.normal_source == Normals::faceted) {
    rate_ = Rate::corner;
  } else {
    rate_ = world.corner_normals.empty() ? Rate::point : Rate::corner;
    two_sided_ = world.normal_source != Normals::given;
    world.normal_source == Normals::averaged ? average_normals() : transform_normals();
  }
}

// Each face counts by its area.
void FigureShader::average_normals() {
  job_.reserve(std::int64_t(figure_.points.size() * sizeof(Vec3)));
  own_normals_.assign(figure_.points.size(), Vec3{});
  std::uint64_t count = 0;
  figure_.for_each_contour([&](Range face) {
    job_.check_at(count++);
    const auto point = [&](std::uint32_t i) { return figure_.point_at(face.first + i); };
    const Vec3 normal =
        area_normal(face.count, [&](std::uint32_t i) { return place_of(point(i)); });
    for (std::uint32_t i = 0; i < face.count; ++i) {
      own_normals_[point(i)] = own_normals_[point(i)] + normal;
    }
  });
  normals_ = own_normals_;
}

void FigureShader::transform_normals() {
  normals_ = figure_.normals;
  if (instance_.model == kIdentity) return;
  // A mirror turns front faces into back faces, and derived normals must follow them.
  const double sign = two_sided_ && is_mirror(instance_.model) ? -1 : 1;
  const Matrix matrix = normal_matrix(instance_.model);
  job_.reserve(std::int64_t(normals_.size_bytes()));
  own_normals_.reserve(normals_.size());
  for (const Vec3& normal : normals_) {
    own_normals_.push_back(sign * position(matrix * homogeneous(normal)));
  }
  normals_ = own_normals_;
}

inline FigureShader::Facet FigureShader::facet_of(Range face) const {
  const auto corner = [&](std::uint32_t i) { return place_of(figure_.point_at(face.first + i)); };
  Facet facet{};
  if (face.count == 3) {
    const std::array<Vec3, 3> p{corner(0), corner(1), corner(2)};
    facet = {1.0 / 3 * (p[0] + p[1] + p[2]), cross(p[1] - p[0], p[2] - p[0])};
  } else {
    for (std::uint32_t i = 0; i < face.count; ++i) facet.center = facet.center + corner(i);
    facet = {1.0 / face.count * facet.center, plane_normal(face.count, corner)};
  }
  facet.normal =
      std::copysign(1.0, dot(facet.normal, view_.toward_viewer(facet.center))) * facet.normal;
  return facet;
}

[[gnu::flatten]] void FigureShader::shade_faces(std::span<const Range> faces, Color* colors) const {
  LightQueue queue(*lighting_, instance_, job_);
  const Color plain = instance_.faded(instance_.color);
  for (const Range face : faces) {
    const Facet facet = facet_of(face);
    queue.push(facet.center, facet.normal, plain, *colors++);
  }
  queue.flush();
}

void FigureShader::shade_points(Range points, bool back, Color* colors) const {
  const std::uint32_t end = points.end();
  if (lighting_ == nullptr) {
    for (std::uint32_t point = points.first; point < end; ++point) *colors++ = plain_color(point);
    return;
  }
  LightQueue queue(*lighting_, instance_, job_);
  const double side = back && two_sided_ ? -1 : 1;
  for (std::uint32_t point = points.first; point < end; ++point) {
    queue.push(place_of(point), side * normals_[point], plain_color(point), *colors++);
  }
  queue.flush();
}

void FigureShader::shade_corners(std::span<const Range> faces, bool back, Color* colors) const {
  if (lighting_ == nullptr) {
    for (const Range face : faces) {
      for (std::uint32_t i = 0; i < face.count; ++i) {
        *colors++ = plain_color(figure_.point_at(face.first + i));
      }
    }
    return;
  }
  LightQueue queue(*lighting_, instance_, job_);
  const double side = back && two_sided_ ? -1 : 1;
  for (const Range face : faces) {
    Facet facet = normals_.empty() ? facet_of(face) : Facet{};
    for (std::uint32_t corner = face.first; corner < face.end(); ++corner) {
      const std::uint32_t point = figure_.point_at(corner);
      if (!flat_) facet.center = place_of(point);
      if (!normals_.empty()) {
        const auto indices = figure_.corner_normals;
        facet.normal = side * normals_[indices.empty() ? point : indices[corner]];
      }
      queue.push(facet.center, facet.normal, plain_color(point), *colors++);
    }
  }
  queue.flush();
}

}  // namespace pgon
