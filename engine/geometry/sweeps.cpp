#include <algorithm>

#include "engine/geometry/polygon_normal.h"
#include "engine/geometry/shapes.h"

namespace pgon {
namespace {

constexpr int kDefaultSegments = 32;

// Leaves out a corner that repeats the one before it, as at the axis of a revolved shape.
void add_quad(FigureStore& store, std::array<std::uint32_t, 4> corners, bool reversed) {
  if (reversed) std::ranges::reverse(corners);
  const std::size_t first = store.corners.size();
  for (int i = 0; i < 4; ++i) {
    if (corners[i] != corners[(i + 1) % 4]) store.corners.push_back(corners[i]);
  }
  const auto size = std::uint32_t(store.corners.size() - first);
  size >= 3 ? store.sizes.push_back(size) : store.corners.resize(first);
}

void add_cap(FigureStore& store, Range points, bool reversed) {
  for (std::uint32_t i = 0; i < points.count; ++i) {
    store.corners.push_back(points.first + (reversed ? points.count - 1 - i : i));
  }
  store.sizes.push_back(points.count);
}

double radius_of(const Vec3& point) {
  return std::hypot(point.x, point.z);
}

// Of the solid between the swung profile and the axis, over pi / 3; negative if it runs downward.
double swept_volume(const Points& profile) {
  double volume = 0;
  for (std::size_t i = 1; i < profile.size(); ++i) {
    const Vec3 from = position(profile[i - 1]);
    const Vec3 to = position(profile[i]);
    const double a = radius_of(from);
    const double b = radius_of(to);
    volume += (a * a + a * b + b * b) * (to.y - from.y);
  }
  return volume;
}

// The points that one point of a profile sweeps through: just itself, if it is on the axis.
struct Ring {
  Range points;

  std::uint32_t at(std::uint32_t step) const { return points.first + step % points.count; }
};

Ring add_ring(FigureStore& store, const Vec3& point, std::span<const Vec2> turns) {
  if (radius_of(point) == 0) turns = turns.first(1);
  const Ring ring{{std::uint32_t(store.xy.size()), std::uint32_t(turns.size())}};
  for (const auto [cosine, sine] : turns) {
    store.add_point(
        Vec4{cosine * point.x + sine * point.z, point.y, cosine * point.z - sine * point.x, 1});
  }
  return ring;
}

}  // namespace

void draw_extrusion(const Instance& instance, Pipeline& pipeline) {
  const Points base = instance.points();
  const auto count = std::uint32_t(base.size());
  const Vec3 by = instance.details->by;
  const auto corner = [&](std::uint32_t i) { return position(base[i]); };
  pipeline.admit(2 * std::int64_t{count});
  FigureStore store{.normal_source = Normals::faceted};
  for (const Vec3& offset : {Vec3{}, by}) {
    for (std::uint32_t i = 0; i < count; ++i) store.add_point(homogeneous(corner(i) + offset));
  }
  if (count < 2) return pipeline.draw_lines(instance, store.figure(), false);

  const bool solid = count > 2;
  const bool reversed = dot(area_normal(count, corner), by) < 0;
  if (solid) add_cap(store, {0, count}, !reversed);
  for (std::uint32_t i = 0; i < (solid ? count : 1); ++i) {
    const std::uint32_t next = (i + 1) % count;
    add_quad(store, {i, next, count + next, count + i}, reversed);
  }
  if (solid) add_cap(store, {count, count}, reversed);
  pipeline.draw_faces(instance, store.figure());
}

void draw_revolution(const Instance& instance, Pipeline& pipeline) {
  const Points profile = instance.points();
  if (profile.size() == 0) return;
  const int given = instance.details->segments;
  const std::uint32_t segments = given != 0 ? given : kDefaultSegments;
  pipeline.admit(std::int64_t(profile.size()) * segments);
  Buffer<Vec2> turns(segments);
  for (std::uint32_t i = 0; i < segments; ++i) turns[i] = on_unit_circle(360.0 * i / segments);

  FigureStore store;
  store.xy.reserve(profile.size() * segments);
  const Ring first = add_ring(store, position(profile[0]), turns);
  if (profile.size() == 1) return pipeline.draw_lines(instance, store.figure(), true);

  store.corners.reserve(4 * (profile.size() - 1) * segments);
  const bool reversed = swept_volume(profile) < 0;
  Ring from = first;
  for (std::size_t i = 1; i < profile.size(); ++i) {
    const bool closes = i + 1 == profile.size() && profile[i] == profile[0];
    const Ring to = closes ? first : add_ring(store, position(profile[i]), turns);
    // A point given twice has two rings and no faces between them, which keeps a crease sharp.
    for (std::uint32_t step = 0; step < segments && profile[i] != profile[i - 1]; ++step) {
      pipeline.job().check_at(store.sizes.size());
      add_quad(store, {from.at(step), from.at(step + 1), to.at(step + 1), to.at(step)}, reversed);
    }
    from = to;
  }
  pipeline.draw_faces(instance, store.figure());
}

}  // namespace pgon
