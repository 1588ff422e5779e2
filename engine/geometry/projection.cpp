#include "engine/geometry/projection.h"

#include <cstring>
#include <limits>

#include "engine/core/error.h"
#include "engine/core/vector_target.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/geometry/projection.cpp"
#include <hwy/foreach_target.h>

#include "engine/core/doubles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE {
namespace {

using namespace doubles;

constexpr hn::RebindToSigned<Doubles> kFixed;

// False if the plane ends among the lanes.
HWY_INLINE bool load(std::span<const double> plane, std::size_t first, double absent,
                     Lanes& lanes) {
  const bool whole = first + kLanes <= plane.size();
  lanes = whole ? hn::LoadU(kDoubles, &plane[first]) : all(absent);
  return whole || first >= plane.size();
}

// Each operation is that of the scalar code, so a point lands on the same place either way.
void project_lanes(const Points& world, Range range, const View& view, const VertexBlock& vertices,
                   std::uint8_t* outcodes) {
  const Matrix m = view.to_screen;
  const double limit = double(kMaxCoordinate * kGrid - 1) / vertices.scale;
  const Lanes guard = all((view.volume ? view.volume->guard() : limit) - 1);
  const Lanes deepest = all(view.volume ? 1 : std::numeric_limits<double>::max());
  const auto snap = [&](Lanes coordinate) HWY_ATTR {
    const Lanes rounder = all(kRounder);
    return hn::BitCast(kFixed, coordinate * all(vertices.scale) + rounder) -
           hn::BitCast(kFixed, rounder);
  };

  std::memset(outcodes + range.first, kUnprojected, range.count);
  for (std::size_t i = range.first; i + kLanes <= range.end(); i += kLanes) {
    Lanes px, py, pz, pw;
    if (!load(world.z, i, 0, pz) || !load(world.w, i, 1, pw)) continue;
    hn::LoadInterleaved2(kDoubles, &world.xy[i].x, px, py);
    const auto row = [&](int r) HWY_ATTR {
      return all(m[r]) * px + all(m[r + 1]) * py + all(m[r + 2]) * pz + all(m[r + 3]) * pw;
    };
    const Lanes w = row(12);
    const Lanes x = row(0) / w;
    const Lanes y = row(4) / w;
    const Lanes z = row(8) / w;
    const auto within =
        hn::And(hn::And(hn::Abs(x) < guard, hn::Abs(y) < guard),
                hn::And(hn::Abs(z) < deepest, hn::And(w > all(1e-300), w < all(1e300))));
    if (!hn::AllTrue(kDoubles, within)) continue;
    hn::StoreInterleaved2(snap(x), snap(y), kFixed, &vertices.positions[i].x);
    if (vertices.z != nullptr) hn::StoreU(z, kDoubles, vertices.z + i);
    if (vertices.inverse_w != nullptr) hn::StoreU(all(1) / w, kDoubles, vertices.inverse_w + i);
    std::memset(outcodes + i, 0, kLanes);
  }
}

}  // namespace
}  // namespace pgon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgon {

bool is_computable(const Vec4& at, const View& view) {
  // Clipping multiplies by the guard band.
  const double limit = view.volume ? 1e290 : std::numeric_limits<double>::max();
  const auto fits = [limit](double value) { return std::abs(value) <= limit; };
  if (!fits(at.x) || !fits(at.y) || !fits(at.z) || !fits(at.w)) return false;
  if (view.volume || at.w == 1) return true;
  return at.w > 0 && std::isfinite(at.z / at.w) && std::isfinite(1 / at.w);
}

void reject_point(const Vec4& at, const View& view) {
  if (!view.volume && at.w <= 0) {
    reject("the transform gives w = {}, which must be positive; a camera would clip it", at.w);
  }
  if (!view.volume && at.w < 1) reject("w = {} is too small", at.w);
  reject("a point is too far away to compute with");
}

ScreenVertex project(const Vec4& at, const View& view) {
  if (!view.volume) return {at.x / at.w, at.y / at.w, at.z / at.w, 1 / at.w};
  // Rounding may leave a clipped vertex just outside.
  const double w = std::max(at.w, 1e-300);
  const double guard = view.volume->guard();
  return {std::clamp(at.x / w, -guard, guard), std::clamp(at.y / w, -guard, guard),
          std::clamp(at.z / w, -1.0, 1.0), 1 / w};
}

bool project_into(const Vec4& at, const View& view, const ListBuilder& builder,
                  const VertexBlock& vertices, std::size_t place) {
  const ScreenVertex vertex = project(at, view);
  if (!builder.fits(vertex.x) || !builder.fits(vertex.y)) return false;
  vertices.positions[place] = {builder.snap(vertex.x), builder.snap(vertex.y)};
  if (vertices.z != nullptr) vertices.z[place] = vertex.z;
  if (vertices.inverse_w != nullptr) vertices.inverse_w[place] = vertex.inverse_w;
  return true;
}

void project_points(const Points& world, Range range, const View& view, const VertexBlock& vertices,
                    std::uint8_t* outcodes) {
  PGON_DISPATCH(project_lanes)(world, range, view, vertices, outcodes);
}

}  // namespace pgon
#endif
