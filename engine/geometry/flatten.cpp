#include "engine/geometry/flatten.h"

#include <algorithm>

namespace pgon {
namespace {

constexpr double kShortestPart = 0x1p-40;  // of a curve's parameter

// De Casteljau's construction.
std::pair<Cubic, Cubic> halves(const Cubic& p) {
  const Vec4 first = 0.5 * (p[0] + p[1]);
  const Vec4 second = 0.5 * (p[1] + p[2]);
  const Vec4 third = 0.5 * (p[2] + p[3]);
  const Vec4 before = 0.5 * (first + second);
  const Vec4 after = 0.5 * (second + third);
  const Vec4 middle = 0.5 * (before + after);
  return {{p[0], first, before, middle}, {middle, after, third, p[3]}};
}

// A coordinate that all control points share comes out exactly, so a level curve stays level.
Vec3 point_at(const Cubic& p, double t) {
  if (t == 1) return position(p[3]);
  const double s = 1 - t;
  const std::array<double, 4> weights{s * s * s * p[0].w, 3 * s * s * t * p[1].w,
                                      3 * s * t * t * p[2].w, t * t * t * p[3].w};
  const Vec3 start = position(p[0]);
  Vec3 offset{};
  for (int i = 1; i < 4; ++i) offset = offset + weights[i] * (position(p[i]) - start);
  return start + 1 / (weights[0] + weights[1] + weights[2] + weights[3]) * offset;
}

double squared_distance(Vec2 point, Vec2 from, Vec2 to) {
  const Vec3 chord{to.x - from.x, to.y - from.y, 0};
  const Vec3 way{point.x - from.x, point.y - from.y, 0};
  const double along = dot(way, chord);
  const Vec3 gap = along <= 0 ? way : way - std::min(along / dot(chord, chord), 1.0) * chord;
  return dot(gap, gap);
}

}  // namespace

Flattener::Flattener(const Instance& instance, Pipeline& pipeline)
    : pipeline_(pipeline),
      to_screen_(pipeline.to_screen(instance)),
      tolerance_(1.0 / 256 / pipeline.settings().antialias) {}

void Flattener::add(const Cubic& curve) {
  if (store_.xy.empty()) add_point(homogeneous(position(curve[0])));
  Cubic on_screen;
  std::ranges::transform(curve, on_screen.begin(), [&](const Vec4& p) { return to_screen_ * p; });
  divide(curve, on_screen, 0, 1);
}

// A part lies within the convex hull of its control points, so both tests look only at those.
void Flattener::divide(const Cubic& curve, const Cubic& part, double from, double to) {
  if (is_flat(part) || is_unseen(part) || to - from <= kShortestPart) {
    return add_point(homogeneous(point_at(curve, to)));
  }
  const auto [first, second] = halves(part);
  divide(curve, first, from, (from + to) / 2);
  divide(curve, second, (from + to) / 2, to);
}

bool Flattener::is_unseen(const Cubic& part) const {
  constexpr double kMargin = 2;  // a line paints pixels beside it
  const double right = pipeline_.settings().width + kMargin;
  const double bottom = pipeline_.settings().height + kMargin;
  const auto all = [&](auto outside) { return std::ranges::all_of(part, outside); };
  const bool camera = pipeline_.has_camera();
  return all([](const Vec4& p) { return p.x < -kMargin * p.w; }) ||
         all([](const Vec4& p) { return p.y < -kMargin * p.w; }) ||
         all([&](const Vec4& p) { return p.x > right * p.w; }) ||
         all([&](const Vec4& p) { return p.y > bottom * p.w; }) ||
         all([&](const Vec4& p) { return camera ? p.z < -p.w : p.w <= 0; }) ||
         !all([](const Vec4& p) { return std::isfinite(p.x + p.y + p.z + p.w); });
}

bool Flattener::is_flat(const Cubic& part) const {
  std::array<Vec2, 4> at;
  for (int i = 0; i < 4; ++i) {
    if (part[i].w <= 0) return false;
    at[i] = {part[i].x / part[i].w, part[i].y / part[i].w};
  }
  return squared_distance(at[1], at[0], at[3]) <= tolerance_ * tolerance_ &&
         squared_distance(at[2], at[0], at[3]) <= tolerance_ * tolerance_;
}

void Flattener::add_point(const Vec4& point) {
  constexpr int kPointsPerCheck = 1024;
  if (store_.xy.size() % kPointsPerCheck == kPointsPerCheck - 1) {
    pipeline_.admit(kPointsPerCheck);
    pipeline_.job().check();
  }
  store_.add_point(point);
}

Figure Flattener::finish(bool closed) {
  Figure figure = store_.figure();
  const std::size_t last = store_.xy.size() - 1;
  if (closed && last > 0 && figure.points[0] == figure.points[last]) {
    figure.points = store_.points({0, std::uint32_t(last)});
  }
  figure.curved = true;
  return figure;
}

}  // namespace pgon
