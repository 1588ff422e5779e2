#include "engine/geometry/flatten.h"

#include <algorithm>
#include <cmath>

namespace pgon {
namespace {

constexpr double kShortestPart = 0x1p-40;  // of a curve's parameter
constexpr int kMostSteps = 24;
// A chord's depth is off by at most this share of the depths that the curve's control points span.
constexpr double kDepthShare = 0x1p-12;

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

// How many equal steps of the parameter keep the chords this near to a curve whose weights are
// positive, by Zheng and Sederberg's bound. With equal weights it is Wang's formula.
double steps_within(const Cubic& p, double tolerance) {
  const Vec3 middle = position(p[0] + p[3]);
  std::array<Vec3, 4> centered;
  double least_weight = p[0].w;
  double radius = 0;
  for (int i = 0; i < 4; ++i) {
    centered[i] = Vec3{p[i].x, p[i].y, p[i].z} - p[i].w * middle;
    least_weight = std::min(least_weight, p[i].w);
    radius = std::max(radius, length(centered[i]) / p[i].w);
  }
  double bend = 0;
  for (int i = 0; i < 2; ++i) {
    bend = std::max(bend, length(centered[i] - 2 * centered[i + 1] + centered[i + 2]) +
                              radius * std::abs(p[i].w - 2 * p[i + 1].w + p[i + 2].w));
  }
  return std::floor(std::sqrt(0.75 * bend / (least_weight * tolerance))) + 1;
}

double squared_distance(const Vec3& point, const Vec3& from, const Vec3& to) {
  const Vec3 chord = to - from;
  const Vec3 way = point - from;
  const double along = dot(way, chord);
  const Vec3 gap = along <= 0 ? way : way - std::min(along / dot(chord, chord), 1.0) * chord;
  return dot(gap, gap);
}

}  // namespace

Flattener::Flattener(const Instance& instance, Pipeline& pipeline)
    : pipeline_(pipeline),
      to_screen_(pipeline.to_screen(instance)),
      tolerance_(1.0 / 256 / pipeline.settings().antialias) {
  store_.xy.reserve(16 * kMostSteps);
}

void Flattener::admit_points() {
  constexpr std::size_t kPointsPerCheck = 1024;
  if (store_.xy.size() < admitted_ + kPointsPerCheck) return;
  admitted_ += kPointsPerCheck;
  pipeline_.admit(kPointsPerCheck);
  pipeline_.job().check();
}

void Flattener::add(const Cubic& curve) {
  if (store_.xy.empty()) store_.add_point(homogeneous(position(curve[0])));
  Cubic on_screen;
  std::ranges::transform(curve, on_screen.begin(), [&](const Vec4& p) { return to_screen_ * p; });
  depth_scale_ = pipeline_.tests_depth() ? depth_scale_of(on_screen) : 0;
  divide(curve, on_screen, 0, 1);
}

// What makes the tolerance in depth equal to that on the canvas. The range counts as far wider
// than the rounding errors of a level curve.
double Flattener::depth_scale_of(const Cubic& curve) const {
  std::array<double, 4> depths{};
  for (int i = 0; i < 4; ++i) {
    const double depth = curve[i].w > 0 ? curve[i].z / curve[i].w : -1;
    depths[i] = pipeline_.has_camera() ? std::fmin(std::fmax(depth, -1), 1) : depth;
  }
  const auto [low, high] = std::ranges::minmax(depths);
  const double range = std::max({high - low, 0x1p-20 * high, -0x1p-20 * low});
  const double scale = tolerance_ / kDepthShare / range;
  return std::isnormal(scale) ? scale : 0;
}

// A part lies within the convex hull of its control points, so the tests look only at those. A long
// one is halved, since some of it may be unseen or need fewer steps.
void Flattener::divide(const Cubic& curve, const Cubic& part, double from, double to) {
  if (is_unseen(part) || to - from <= kShortestPart) return add_steps(curve, from, to, 1);
  if (std::ranges::all_of(part, [](const Vec4& p) { return p.w > 0; })) {
    Cubic scaled = part;
    for (Vec4& control : scaled) control.z *= depth_scale_;
    const double steps = is_flat(scaled) ? 1 : steps_within(scaled, tolerance_);
    if (steps <= kMostSteps) return add_steps(curve, from, to, int(steps));
  }
  const auto [first, second] = halves(part);
  divide(curve, first, from, (from + to) / 2);
  divide(curve, second, (from + to) / 2, to);
}

// A coordinate that all control points share comes out exactly, so a level curve stays level.
[[gnu::flatten]] void Flattener::add_steps(const Cubic& p, double from, double to, int steps) {
  admit_points();
  const Vec3 start = position(p[0]);
  std::array<Vec3, 3> ways;
  for (int i = 0; i < 3; ++i) ways[i] = position(p[i + 1]) - start;
  const auto point_at = [&](double t) {
    const double s = 1 - t;
    const std::array<double, 4> weights{s * s * s * p[0].w, 3 * s * s * t * p[1].w,
                                        3 * s * t * t * p[2].w, t * t * t * p[3].w};
    const Vec3 offset = weights[1] * ways[0] + weights[2] * ways[1] + weights[3] * ways[2];
    return start + 1 / (weights[0] + weights[1] + weights[2] + weights[3]) * offset;
  };
  const double stride = (to - from) / steps;
  if (std::ranges::all_of(p, [](const Vec4& control) { return control.z == 0; })) {
    store_.xy.resize(store_.xy.size() + steps - 1);
    Vec2* next = store_.xy.data() + store_.xy.size() - (steps - 1);
    for (int step = 1; step < steps; ++step) {
      const Vec3 point = point_at(from + step * stride);
      *next++ = {point.x, point.y};
    }
  } else {
    for (int step = 1; step < steps; ++step)
      store_.add_point(homogeneous(point_at(from + step * stride)));
  }
  store_.add_point(homogeneous(to == 1 ? position(p[3]) : point_at(to)));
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
  std::array<Vec3, 4> at;
  std::ranges::transform(part, at.begin(), position);
  return squared_distance(at[1], at[0], at[3]) <= tolerance_ * tolerance_ &&
         squared_distance(at[2], at[0], at[3]) <= tolerance_ * tolerance_;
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
