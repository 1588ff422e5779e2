// One scan-line program in two styles, with a line changed for each bug.

#include <algorithm>
#include <cmath>
#include <random>

#include "tests/students/framework.h"
#include "tests/students/students.h"

namespace pgon::test {
namespace {

template <class Real>
class Program {
 public:
  Program(const Scene& scene, Style style, const Bugs& bugs)
      : scene_(scene), style_(style), bugs_(bugs), frame_(scene) {}

  Image run() {
    if (has("depth-ignored")) frame_.depth_test = false;
    if (has("depth-cleared-to-zero")) frame_.farthest = 0;
    if (has("wrong-background")) {
      frame_.background =
          std::array{kWhite, Color{0.2F, 0.2F, 0.3F, 1}, Color{}}[way("wrong-background", 3)];
    }
    std::vector<Shape> polygons = read_polygons<Real>(scene_, !has("affine-interpolation"));
    choose_polygons(polygons);
    for (Shape& polygon : polygons) {
      if (polygon.vertices.size() < 3) continue;
      for (Point& vertex : polygon.vertices) move(vertex);
      choose_colors(polygon);
      draw(polygon);
    }
    return frame_.picture(style_ == Style::stepping ? 0 : 0.5F);
  }

 private:
  using Point = Vertex<Real>;
  using Shape = Polygon<Real>;

  struct Edge {
    Point top, bottom;
    Point at, step;
    int first_row, end_row, winding;
  };

  bool has(std::string_view bug) const { return bugs_.contains(bug); }
  // Which of so many ways the bug is made in, or -1.
  int way(std::string_view bug, unsigned ways) const {
    return has(bug) ? int(bugs_.find(bug)->second % ways) : -1;
  }

  void choose_polygons(std::vector<Shape>& polygons) const {
    if (has("blank")) polygons.clear();
    for (std::size_t i = 1; i < polygons.size() && has("stale-vertices"); ++i) {
      std::vector<Point> all = polygons[i - 1].vertices;
      for (Point& vertex : all) paint(vertex, polygons[i].own);
      polygons[i].vertices.insert(polygons[i].vertices.begin(), all.begin(), all.end());
    }
    if (has("only-first-polygon") && !polygons.empty()) polygons = {polygons.front()};
    if (has("only-last-polygon") && !polygons.empty()) polygons = {polygons.back()};
    if (has("every-other-polygon"))
      std::erase_if(polygons, [i = 0](const Shape&) mutable { return i++ % 2 == 1; });
    if (has("draw-order-reversed")) std::ranges::reverse(polygons);
    std::erase_if(polygons, [&](const Shape& polygon) {
      Real area = 0;
      for (std::size_t i = 0; i < polygon.vertices.size(); ++i) {
        const Point& a = polygon.vertices[i];
        const Point& b = polygon.vertices[(i + 1) % polygon.vertices.size()];
        area += a.x * b.y - b.x * a.y;
      }
      return way("one-winding-only", 2) == (area > 0 ? 0 : 1);
    });
  }

  void move(Point& vertex) const {
    for (auto [value, size] :
         {std::pair(&vertex.x, frame_.width), std::pair(&vertex.y, frame_.height)}) {
      if (way("integer-vertices", 2) == 0) *value = Real(int(*value));
      if (way("integer-vertices", 2) == 1) *value = std::floor(*value + Real(0.5));
      if (has("sample-center")) *value -= Real(0.5);
      if (has("sample-corner")) *value += Real(0.5);
      if (has("clamped-vertices")) *value = std::clamp<Real>(*value, 0, Real(size - 1));
      if (has("scaled")) *value *= Real(0.9);
      if (has("far-shift")) *value += 5;
    }
    if (has("sheared")) vertex.x += vertex.y / 8;
    if (way("flipped-y", 2) == 1) vertex.y = Real(frame_.height - 1) - vertex.y;
    if (has("depth-reversed")) vertex.z = -vertex.z;
  }

  static void paint(Point& vertex, const Color& color) {
    vertex = {vertex.x, vertex.y, vertex.z, color.r, color.g, color.b, 1};
  }

  void choose_colors(Shape& polygon) const {
    const std::vector<Point> old = polygon.vertices;
    const std::size_t count = old.size();
    const auto color_of = [](const Point& v) {
      return Color{float(v.r / v.q), float(v.g / v.q), float(v.b / v.q), 1};
    };
    Point mean{};
    for (const Point& vertex : old) mean = mean.plus(vertex, 1 / Real(count));
    const std::array picks{old.front(), old.back(), mean};
    for (std::size_t i = 0; i < count; ++i) {
      Point& vertex = polygon.vertices[i];
      if (const int order = way("vertex-colors-permuted", 3); order >= 0) {
        paint(vertex,
              color_of(old[std::array{i + 1, i + count - 1, count - 1 - i}[order] % count]));
      }
      if (has("flat-color")) paint(vertex, color_of(picks[way("flat-color", 3)]));
      if (has("polygon-color-wins")) paint(vertex, polygon.own);
      if (has("depth-constant")) vertex.z = picks[way("depth-constant", 3)].z;
    }
  }

  void draw(const Shape& polygon) {
    const std::vector<Point>& vertices = polygon.vertices;
    if (has("bounding-box")) {
      const auto [left, right] = std::ranges::minmax(vertices, {}, &Point::x);
      const auto [top, bottom] = std::ranges::minmax(vertices, {}, &Point::y);
      Shape box{{4, vertices[0]}, polygon.own, false};
      for (int i = 0; i < 4; ++i) {
        box.vertices[i].x = i == 0 || i == 3 ? left.x : right.x;
        box.vertices[i].y = i < 2 ? top.y : bottom.y;
      }
      fill(box);
    } else if (has("fan-triangulated")) {
      for (std::size_t i = 2; i < vertices.size(); ++i) {
        fill({{vertices[0], vertices[i - 1], vertices[i]}, polygon.own, false});
      }
    } else if (way("outline-only", 2) == 0) {
      for (std::size_t i = 0; i < vertices.size(); ++i) {
        draw_line(vertices[i], vertices[(i + 1) % vertices.size()], polygon.own.a);
      }
    } else {
      fill(polygon);
    }
  }

  void draw_line(Point from, Point to, float opacity) {
    for (Real* value : {&from.x, &from.y, &to.x, &to.y}) *value = std::floor(*value + Real(0.5));
    const int steps = int(std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)));
    for (int i = 0; i <= steps; ++i) {
      const Point at = from.mix(to, steps == 0 ? 0 : Real(i) / Real(steps));
      plot(int(std::floor(at.x + Real(0.5))), int(std::floor(at.y + Real(0.5))), at, opacity);
    }
  }

  // Whether the outline turns back at the lower end of an edge, which is vertex `index`.
  static bool is_local_maximum(const std::vector<Point>& vertices, std::size_t index, int winding) {
    const Real y = vertices[index].y;
    while (vertices[index].y == y) index = (index + vertices.size() + winding) % vertices.size();
    return vertices[index].y < y;
  }

  std::vector<Edge> make_edges(const std::vector<Point>& vertices) const {
    const auto [highest, lowest] = std::ranges::minmax(vertices, {}, &Point::y);
    std::vector<Edge> edges;
    for (std::size_t i = 0; i < vertices.size() - (has("closing-edge-missing") ? 1 : 0); ++i) {
      const std::size_t next = (i + 1) % vertices.size();
      const bool up = vertices[next].y < vertices[i].y;
      Edge edge{vertices[up ? next : i], vertices[up ? i : next]};
      const Real dx = edge.bottom.x - edge.top.x;
      const Real dy = edge.bottom.y - edge.top.y;
      edge.winding = up ? -1 : 1;
      edge.first_row = int(std::ceil(edge.top.y));
      edge.end_row = int(std::ceil(edge.bottom.y));
      const bool closed = dy == 0 ? has("horizontal-edges")
                                  : has("vertex-counted-twice") ||
                                        (has("inclusive-bottom") && edge.bottom.y == lowest.y) ||
                                        (has("shortened-edges") &&
                                         is_local_maximum(vertices, up ? i : next, edge.winding));
      if (closed) edge.end_row = int(std::floor(edge.bottom.y)) + 1;
      if (dy != 0) edge.step = edge.top.rate(edge.bottom, dy);
      if (has("integer-slope")) edge.step.x = std::trunc(edge.step.x);
      if (has("inverted-slope")) edge.step.x = dx == 0 ? 0 : dy / dx;
      edge.at = edge.top.plus(edge.step, has("no-prestep") ? 0 : Real(edge.first_row) - edge.top.y);
      if (has("step-before-fill")) edge.at = edge.at.plus(edge.step, 1);
      if (edge.first_row < 0 && has("offscreen-edges-dropped")) continue;
      if (edge.first_row < edge.end_row) edges.push_back(edge);
    }
    return edges;
  }

  // Where an edge is in a row, worked out afresh.
  Point intersect(const Edge& edge, int y) const {
    const bool walks = has("integer-slope") || has("inverted-slope") || has("no-prestep") ||
                       has("step-before-fill") || edge.top.y == edge.bottom.y;
    if (walks) return edge.at.plus(edge.step, Real(y - edge.first_row));
    return edge.top.mix(edge.bottom, (Real(y) - edge.top.y) / (edge.bottom.y - edge.top.y));
  }

  void fill(const Shape& polygon) {
    const std::vector<Edge> edges = make_edges(polygon.vertices);
    if (edges.empty()) return;
    const Real top = std::ranges::min(polygon.vertices, {}, &Point::y).y;
    const int dropped = way("exclusive-top", 2);
    std::vector<Edge> active;
    for (int y = int(std::ceil(top)); y < frame_.height; ++y) {
      const std::size_t before = active.size();
      if (style_ == Style::intersecting) active.clear();
      for (const Edge& edge : edges) {
        if (style_ == Style::stepping ? edge.first_row != y : edge.first_row > y) continue;
        active.push_back(edge);
        if (style_ == Style::intersecting) active.back().at = intersect(edge, y);
      }
      const bool entered = style_ == Style::stepping && active.size() > before;
      std::erase_if(active, [&](const Edge& edge) { return edge.end_row <= y; });
      if (!has("unsorted-crossings") || (entered && way("unsorted-crossings", 2) == 0)) {
        std::ranges::stable_sort(
            active, {}, [](const Edge& edge) { return std::pair(edge.at.x, edge.step.x); });
      }
      const bool skipped =
          (dropped == 0 && Real(y) == top) || (dropped == 1 && Real(y) == std::ceil(top));
      if (y >= 0 && !skipped) fill_row(polygon, y, active);
      for (Edge& edge : active) edge.at = edge.at.plus(edge.step, 1);
    }
  }

  void fill_row(const Shape& polygon, int y, const std::vector<Edge>& active) {
    if (active.size() < 2) return;
    if (has("convex-only") || has("first-span-only")) {
      fill_span(y, active[0].at, (has("convex-only") ? active.back() : active[1]).at,
                polygon.own.a);
      return;
    }
    const bool nonzero = polygon.nonzero != has("fill-rule");
    int count = 0;
    for (std::size_t i = 0, start = 0; i < active.size(); ++i) {
      if (count == 0) start = i;
      count = nonzero ? count + active[i].winding : 1 - count;
      if (count == 0) fill_span(y, active[start].at, active[i].at, polygon.own.a);
    }
  }

  void fill_span(int y, Point left, Point right, float opacity) {
    for (Real* x : {&left.x, &right.x}) {
      if (has("truncated-x")) *x = way("truncated-x", 2) == 0 ? std::floor(*x) : std::trunc(*x);
      if (has("rounded-x")) *x = std::floor(*x + Real(0.5));
      *x = std::clamp<Real>(*x, -1e6, 1e6);
    }
    const int begin = has("exclusive-left") ? int(std::floor(left.x)) + 1 : int(std::ceil(left.x));
    int end = has("inclusive-right") ? int(std::floor(right.x)) + 1 : int(std::ceil(right.x));
    if (has("span-too-short"))
      end = way("span-too-short", 2) == 0 ? end - 1 : int(std::floor(right.x));
    if (has("span-too-long")) ++end;
    if (has("half-spans")) end = (begin + end) / 2;
    const int reach = has("wraparound") ? 3 * frame_.width : 0;
    for (int x = std::max(begin, -reach); x < std::min(end, frame_.width + reach); ++x) {
      if (has("outline-only") && x != begin && x != end - 1) continue;
      const Real t = right.x > left.x ? (Real(x) - left.x) / (right.x - left.x) : 0;
      Point at = left.mix(right, has("no-span-interpolation")  ? 0
                                 : has("span-colors-reversed") ? 1 - t
                                                               : t);
      at.z = left.mix(right, t).z;
      plot(x, y, at, opacity);
    }
  }

  void plot(int x, int y, Point at, float opacity) {
    if (has("wraparound")) {
      const int index = y * frame_.width + x;
      if (index < 0) return;
      x = index % frame_.width;
      y = index / frame_.width;
    }
    if (const int shift = way("shifted", 24); shift >= 0) {
      const int cell = shift < 12 ? shift : shift + 1;
      x += cell % 5 - 2;
      y += cell / 5 - 2;
    }
    if (has("transposed")) std::swap(x, y);
    if (has("flipped-x")) x = frame_.width - 1 - x;
    if (way("flipped-y", 2) == 0) y = frame_.height - 1 - y;
    if (has("swapped-channels")) std::swap(at.r, way("swapped-channels", 3) == 0 ? at.g : at.b);
    if (way("swapped-channels", 3) == 2) std::swap(at.g, at.b);
    if (has("no-blue")) at.b = 0;
    if (has("dim")) at.q *= 2;
    if (has("gamma")) at.g = std::sqrt(std::max<Real>(at.g * at.q, 0));
    if (has("odd-rows-missing") && y % 2 != 0) return;
    if (has("dropouts") && random_() % 16 == 0) return;
    frame_.plot(x, y, at, opacity);
  }

  const Scene& scene_;
  Style style_;
  const Bugs& bugs_;
  FrameBuffer frame_;
  std::minstd_rand random_;
};

}  // namespace

Image draw_with_bugs(const Scene& scene, Style style, const Bugs& bugs) {
  return style == Style::stepping ? Program<float>(scene, style, bugs).run()
                                  : Program<double>(scene, style, bugs).run();
}

std::span<const std::string_view> uncatalogued_bugs() {
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"scaled", "far-shift", "sheared", "every-other-polygon", "half-spans", "no-blue", "dim",
       "gamma", "odd-rows-missing", "dropouts"});
  return kNames;
}

Image draw_like_turbo_c(const Scene& scene) {
  FrameBuffer frame(scene);
  for (const Polygon<float>& polygon : read_polygons<float>(scene)) {
    std::vector<std::array<int, 2>> a;
    a.reserve(polygon.vertices.size() + 1);
    for (const Vertex<float>& vertex : polygon.vertices)
      a.push_back({int(vertex.x), int(vertex.y)});
    a.push_back(a[0]);
    for (int y = 0; y < frame.height; ++y) {
      std::vector<int> xi;
      for (std::size_t i = 0; i + 1 < a.size(); ++i) {
        if ((a[i][1] <= y) == (a[i + 1][1] <= y)) continue;
        const float slope = float(a[i + 1][0] - a[i][0]) / float(a[i + 1][1] - a[i][1]);
        xi.push_back(int(float(a[i][0]) + slope * float(y - a[i][1])));
      }
      std::ranges::sort(xi);
      for (std::size_t i = 0; i + 1 < xi.size(); i += 2) {
        for (int x = xi[i]; x <= xi[i + 1] + 1; ++x) frame.plot(x, y, 0, polygon.own);
      }
    }
  }
  return frame.picture();
}

}  // namespace pgon::test
