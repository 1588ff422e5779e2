#include "tests/solids/world.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pgon::test {

Triple operator+(const Triple& a, const Triple& b) {
  return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}
Triple operator-(const Triple& a, const Triple& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}
Triple operator*(double scale, const Triple& a) {
  return {scale * a[0], scale * a[1], scale * a[2]};
}
double inner(const Triple& a, const Triple& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
Triple outer(const Triple& a, const Triple& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
Triple unit(const Triple& a) {
  return 1 / std::sqrt(inner(a, a)) * a;
}

Triple Model::normal_of(int face) const {
  const auto [a, b, c] = faces[face];
  return outer(vertices[b] - vertices[a], vertices[c] - vertices[a]);
}

std::vector<Triple> Model::vertex_normals() const {
  std::vector<Triple> normals(vertices.size());
  for (int face = 0; face < std::ssize(faces); ++face) {
    for (const int vertex : faces[face]) normals[vertex] = normals[vertex] + normal_of(face);
  }
  return normals;
}

std::string Model::json(const std::string& keys) const {
  return fmt::format(R"({{"type":"mesh",{}{}"vertices":{},"faces":{}}})", keys,
                     colors.empty() ? "" : fmt::format(R"("colors":{},)", colors), vertices, faces);
}

std::string Model::polygons_json() const {
  std::vector<std::string> shapes;
  shapes.reserve(faces.size());
  for (const auto [a, b, c] : faces) {
    const std::string own =
        colors.empty() ? ""
                       : fmt::format(R"("colors":[{},{},{}],)", colors[a], colors[b], colors[c]);
    shapes.push_back(
        fmt::format(R"({{{}"points":[{},{},{}]}})", own, vertices[a], vertices[b], vertices[c]));
  }
  return fmt::format("{}", fmt::join(shapes, ","));
}

Model globe(int rings, int segments, double bumps, Dice& dice) {
  Model model;
  const auto add = [&](const Triple& direction) {
    model.vertices.push_back(dice.between(1 - bumps, 1 + bumps) * direction);
    model.colors.push_back(dice.triple(0, 1));
  };
  add({0, 1, 0});
  add({0, -1, 0});
  const auto at = [&](int ring, int step) {
    return ring == 0 ? 0 : ring == rings + 1 ? 1 : 2 + (ring - 1) * segments + step % segments;
  };
  for (int ring = 1; ring <= rings; ++ring) {
    const double down = std::numbers::pi * ring / (rings + 1);
    for (int step = 0; step < segments; ++step) {
      const double round = 2 * std::numbers::pi * step / segments;
      add({std::sin(down) * std::sin(round), std::cos(down), std::sin(down) * std::cos(round)});
      model.faces.push_back({at(ring - 1, step), at(ring, step), at(ring, step + 1)});
      model.faces.push_back({at(ring, step), at(ring + 1, step + 1), at(ring, step + 1)});
    }
  }
  return model;
}

Model scattered_triangles(int count, Dice& dice) {
  Model model;
  for (int face = 0; face < count; ++face) {
    const Triple center = dice.triple(-1, 1);
    for (int corner = 0; corner < 3; ++corner) {
      model.vertices.push_back(center + dice.triple(-1.2, 1.2));
      model.colors.push_back(dice.triple(0, 1));
    }
    model.faces.push_back({3 * face, 3 * face + 1, 3 * face + 2});
  }
  return model;
}

std::string Viewpoint::scene(const std::string& shapes, const std::string& keys) const {
  const std::string lens = extent > 0
                               ? fmt::format(R"("projection":"parallel","extent":{})", extent)
                               : fmt::format(R"("fov":{})", fov);
  return fmt::format(
      R"({{"width":{},"height":{},{}"camera":{{"eye":{},"target":{},"near":{},"far":{},{}}},)"
      R"("shapes":[{}]}})",
      width, height, keys, eye, target, near, far, lens, shapes);
}

Viewpoint random_viewpoint(Dice& dice) {
  const double distance = dice.between(0.2, 3);
  return {.eye = distance * unit(dice.triple(-1, 1)),
          .target = dice.triple(-0.1, 0.1),
          .fov = dice.between(20, 120),
          .extent = dice.below(4) == 0 ? dice.between(1, 3) : 0,
          .near = dice.below(3) == 0 ? 0.05 : dice.between(0.05, distance),
          .far = distance + (dice.below(3) == 0 ? dice.between(0.2, 1) : 10)};
}

std::vector<Hit> cast(const Model& model, const Viewpoint& view, double x, double y) {
  const Triple ahead = unit(view.target - view.eye);
  const Triple right = unit(outer(ahead, {0, 1, 0}));
  const Triple aside =
      1.0 / view.height *
      ((x - view.width / 2.0) * right + (view.height / 2.0 - y) * outer(right, ahead));
  const double spread = view.extent > 0 ? 0 : 2 * std::tan(view.fov * std::numbers::pi / 360);
  const Triple from = view.eye + view.extent * aside;
  const Triple along = ahead + spread * aside;

  std::vector<Hit> hits;
  for (int face = 0; face < std::ssize(model.faces); ++face) {
    const auto corner = [&](int i) { return model.vertices[model.faces[face][i % 3]] - from; };
    Triple volumes;
    for (int i = 0; i < 3; ++i) volumes[i] = inner(along, outer(corner(i + 1), corner(i + 2)));
    const double sum = volumes[0] + volumes[1] + volumes[2];
    const Triple weights = 1 / sum * volumes;
    if (!(std::ranges::min(weights) >= 0)) continue;
    const double distance =
        inner(ahead, weights[0] * corner(0) + weights[1] * corner(1) + weights[2] * corner(2));
    if (view.near <= distance && distance <= view.far) {
      hits.push_back({face, distance, weights, sum < 0});
    }
  }
  std::ranges::sort(hits, {}, &Hit::distance);
  return hits;
}

std::array<std::vector<Hit>, 4> cast_around(const Model& model, const Viewpoint& view, double x,
                                            double y) {
  // At an angle that no edge of a symmetrical model has.
  constexpr double kLong = 1e-3;
  constexpr double kShort = 0.3183e-3;
  return {cast(model, view, x + kLong, y + kShort), cast(model, view, x - kShort, y + kLong),
          cast(model, view, x - kLong, y - kShort), cast(model, view, x + kShort, y - kLong)};
}

}  // namespace pgon::test
