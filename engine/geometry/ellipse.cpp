#include <cmath>
#include <numbers>
#include <optional>

#include "engine/geometry/culling.h"
#include "engine/geometry/flatten.h"
#include "engine/geometry/shapes.h"

namespace pgon {
namespace {

Vec3 center_of(const Instance& instance) {
  return position(instance.points()[0]);
}

// From the point on the x axis, toward larger y.
void draw_regular_polygon(const Instance& instance, Pipeline& pipeline) {
  const int segments = instance.details->segments;
  pipeline.admit(segments);
  const Vec2 radii = instance.details->radii;
  const Vec3 center = center_of(instance);
  FigureStore store;
  for (int i = 0; i < segments; ++i) {
    pipeline.job().check_at(i);
    const Vec2 unit = on_unit_circle(360.0 * i / segments);
    store.add_point(homogeneous(center + Vec3{radii.x * unit.x, radii.y * unit.y, 0}));
  }
  pipeline.draw_polygon(instance, store.figure());
}

// Each quarter is a rational quadratic curve, raised to a cubic one. It is made about the origin,
// where its z is exactly 0.
void draw_flattened(const Instance& instance, Pipeline& pipeline) {
  Instance centered = instance;
  centered.model = compose(translation(center_of(instance)), instance.model);
  const auto [rx, ry] = instance.details->radii;
  const std::array<Vec3, 4> axes{{{rx, 0, 0}, {0, ry, 0}, {-rx, 0, 0}, {0, -ry, 0}}};
  Flattener flattener(centered, pipeline);
  for (int i = 0; i < 4; ++i) {
    const Vec4 from = homogeneous(axes[i]);
    const Vec4 to = homogeneous(axes[(i + 1) % 4]);
    const Vec4 corner = std::numbers::sqrt2 * homogeneous(axes[i] + axes[(i + 1) % 4]);
    flattener.add({from, 1.0 / 3 * (from + corner), 1.0 / 3 * (to + corner), to});
  }
  pipeline.draw_polygon(centered, flattener.finish(true));
}

// The radii on the screen, if the ellipse is level there and its axes are upright.
std::optional<Vec2> upright_radii(const Matrix& m, Vec2 radii) {
  if (m[8] != 0 || m[9] != 0 || m[12] != 0 || m[13] != 0) return std::nullopt;
  const Vec2 x{m[0] * radii.x, m[1] * radii.y};
  const Vec2 y{m[4] * radii.x, m[5] * radii.y};
  const Vec2 lengths{length({x.x, x.y, 0}), length({y.x, y.y, 0})};
  if (std::abs(x.x * y.x + x.y * y.y) > 1e-12 * lengths.x * lengths.y) return std::nullopt;
  return lengths;
}

}  // namespace

void draw_ellipse(const Instance& instance, Pipeline& pipeline) {
  if (instance.details->segments > 0) return draw_regular_polygon(instance, pipeline);
  if (pipeline.has_camera() || instance.scene->lights) return draw_flattened(instance, pipeline);
  const Matrix& m = instance.model;
  const Vec4 center = m * homogeneous(center_of(instance));
  const std::optional<Vec2> radii = upright_radii(m, instance.details->radii);
  if (!radii || !(center.w > 0)) return draw_flattened(instance, pipeline);
  const bool back = m[0] * m[5] > m[1] * m[4];
  if (is_culled(back, pipeline.settings().cull)) return;

  ItemStyle style = pipeline.style_of(instance);
  style.kind = ItemKind::ellipse;
  if (!instance.fill) {
    style.kind = ItemKind::ellipse_line;
    style.color = instance.faded(instance.outline.value_or(instance.color));
    style.detail = kNoDetail;
  }
  const auto [x, y, z] = position(center);
  if (!std::isfinite(z)) reject("the depth of the centre is too large");
  ListBuilder& builder = pipeline.builder();
  builder.add_ellipse({x, y}, {radii->x / center.w, radii->y / center.w}, z, style);
  if (instance.fill && instance.outline) {
    builder.add_outline(instance.faded(*instance.outline), pipeline.tests_depth());
  }
}

}  // namespace pgon
