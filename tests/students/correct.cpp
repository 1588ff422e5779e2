#include <algorithm>
#include <cmath>

#include "tests/students/framework.h"
#include "tests/students/students.h"

namespace pgon::test {
namespace {

using Point = Vertex<float>;

struct Hit {
  Point at;
  int winding;
};

// Calls `visit(top, bottom, winding)` for each edge that is not horizontal.
template <class Real, class Visit>
void for_each_edge(const Polygon<Real>& polygon, const Visit& visit) {
  for (std::size_t i = 0; i < polygon.vertices.size(); ++i) {
    const Vertex<Real>& a = polygon.vertices[i];
    const Vertex<Real>& b = polygon.vertices[(i + 1) % polygon.vertices.size()];
    if (a.y < b.y) visit(a, b, 1);
    if (b.y < a.y) visit(b, a, -1);
  }
}

bool inside(bool nonzero, int winding) {
  return nonzero ? winding != 0 : winding % 2 != 0;
}

void fill_row(FrameBuffer& frame, const Polygon<float>& polygon, int y, std::vector<Hit>& hits) {
  std::ranges::sort(hits, {}, [](const Hit& hit) { return hit.at.x; });
  int winding = 0;
  for (std::size_t i = 0; i + 1 < hits.size(); ++i) {
    winding += hits[i].winding;
    if (!inside(polygon.nonzero, winding)) continue;
    const Point& left = hits[i].at;
    const Point& right = hits[i + 1].at;
    const Point step = left.rate(right, right.x - left.x);
    for (int x = std::max(int(std::ceil(left.x)), 0); x < frame.width && float(x) < right.x; ++x) {
      frame.plot(x, y, left.plus(step, float(x) - left.x), polygon.own.a);
    }
  }
}

// `walk(top, bottom, emit)` calls `emit(y, point)` for each row of an edge.
template <class Walk>
Image scan(const Scene& scene, float bias, const Walk& walk) {
  FrameBuffer frame(scene);
  for (const Polygon<float>& polygon : read_polygons<float>(scene)) {
    std::vector<std::vector<Hit>> rows(frame.height);
    for_each_edge(polygon, [&](const Point& top, const Point& bottom, int winding) {
      walk(top, bottom, [&](int y, const Point& at) {
        if (y >= 0 && y < frame.height) rows[y].push_back({at, winding});
      });
    });
    for (int y = 0; y < frame.height; ++y) fill_row(frame, polygon, y, rows[y]);
  }
  return frame.picture(bias);
}

Image float_stepping(const Scene& scene) {
  return scan(scene, 0, [](const Point& top, const Point& bottom, const auto& emit) {
    const Point step = top.rate(bottom, bottom.y - top.y);
    int y = int(std::ceil(top.y));
    for (Point at = top.plus(step, float(y) - top.y); float(y) < bottom.y; at = at.plus(step, 1))
      emit(y++, at);
  });
}

// x steps in 16.16.
Image fixed_point(const Scene& scene) {
  return scan(scene, 0.5, [](const Point& top, const Point& bottom, const auto& emit) {
    const auto fixed = [](float value) { return std::llround(double(value) * 65536); };
    const long long rise = fixed(bottom.y) - fixed(top.y);
    if (rise == 0) return;
    const long long run = fixed(bottom.x) - fixed(top.x);
    const long long step = run * 65536 / rise;
    long long y = (fixed(top.y) + 65535) >> 16;
    for (long long x = fixed(top.x) + (y * 65536 - fixed(top.y)) * run / rise;
         y * 65536 < fixed(bottom.y); x += step, ++y) {
      Point at = top.mix(bottom, (float(y) - top.y) / (bottom.y - top.y));
      at.x = float(x) / 65536;
      emit(int(y), at);
    }
  });
}

Image interpolation(const Scene& scene) {
  return scan(scene, 0.5, [](const Point& top, const Point& bottom, const auto& emit) {
    for (int y = int(std::ceil(top.y)); float(y) < bottom.y; ++y) {
      emit(y, top.mix(bottom, (float(y) - top.y) / (bottom.y - top.y)));
    }
  });
}

// Visits each pixel of each polygon's box. `has_passed(top, bottom, x, y)` says whether the sample
// is at or right of an edge that crosses its row.
template <class Real, class HasPassed>
Image test_each_pixel(const Scene& scene, const HasPassed& has_passed) {
  FrameBuffer frame(scene);
  for (const Polygon<Real>& polygon : read_polygons<Real>(scene)) {
    if (polygon.vertices.empty()) continue;
    const auto [left, right] = std::ranges::minmax(polygon.vertices, {}, &Vertex<Real>::x);
    const auto [high, low] = std::ranges::minmax(polygon.vertices, {}, &Vertex<Real>::y);
    for (int y = std::max(int(high.y), 0); y < frame.height && Real(y) <= low.y; ++y) {
      for (int x = std::max(int(left.x), 0); x < frame.width && Real(x) <= right.x; ++x) {
        int count = 0;
        Vertex<Real> before{.x = -1e9};
        Vertex<Real> after{.x = 1e9};
        for_each_edge(
            polygon, [&](const Vertex<Real>& top, const Vertex<Real>& bottom, int winding) {
              if (Real(y) < top.y || Real(y) >= bottom.y) return;
              const Vertex<Real> hit = top.mix(bottom, (Real(y) - top.y) / (bottom.y - top.y));
              const bool passed = has_passed(top, bottom, Real(x), Real(y));
              if (passed) count += winding;
              if (passed && hit.x > before.x) before = hit;
              if (!passed && hit.x < after.x) after = hit;
            });
        if (!inside(polygon.nonzero, count)) continue;
        const Real t = after.x > before.x
                           ? std::clamp<Real>((Real(x) - before.x) / (after.x - before.x), 0, 1)
                           : 0;
        frame.plot(x, y, before.mix(after, t), polygon.own.a);
      }
    }
  }
  return frame.picture();
}

Image crossing_test(const Scene& scene) {
  using Corner = Vertex<double>;
  return test_each_pixel<double>(scene, [](const Corner& a, const Corner& b, double x, double y) {
    return !(x < (b.x - a.x) * (y - a.y) / (b.y - a.y) + a.x);
  });
}

Image edge_functions(const Scene& scene) {
  return test_each_pixel<float>(scene, [](const Point& a, const Point& b, float x, float y) {
    return (x - a.x) * (b.y - a.y) - (y - a.y) * (b.x - a.x) >= 0;
  });
}

}  // namespace

std::span<const Student> correct_students() {
  static constexpr auto kStudents = std::to_array<Student>({
      {"float-stepping", float_stepping},
      {"fixed-point", fixed_point},
      {"interpolation", interpolation},
      {"crossing-test", crossing_test},
      {"edge-functions", edge_functions},
  });
  return kStudents;
}

}  // namespace pgon::test
