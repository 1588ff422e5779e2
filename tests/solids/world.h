#pragma once

#include <array>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

// Meshes and cameras for the tests, and a ray caster that says what a camera sees. It has no
// matrices, no clipping and no scan lines, and shares no code with the engine.
namespace pgon::test {

using Triple = std::array<double, 3>;

Triple operator+(const Triple& a, const Triple& b);
Triple operator-(const Triple& a, const Triple& b);
Triple operator*(double scale, const Triple& a);
double inner(const Triple& a, const Triple& b);
Triple outer(const Triple& a, const Triple& b);
Triple unit(const Triple& a);

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : random_(seed) {}

  double between(double low, double high) {
    return low + (high - low) * double(random_() >> 11) * 0x1p-53;
  }
  Triple triple(double low, double high) {
    return {between(low, high), between(low, high), between(low, high)};
  }
  int below(int limit) { return int(random_() % unsigned(limit)); }

 private:
  std::mt19937_64 random_;
};

struct Model {
  std::vector<Triple> vertices;
  std::vector<Triple> colors;  // empty, or one for each vertex
  std::vector<std::array<int, 3>> faces;

  // Of the front, and twice the area long.
  Triple normal_of(int face) const;
  // For each vertex, the sum of those of its faces.
  std::vector<Triple> vertex_normals() const;
  // A `mesh` shape. `keys` are more members, each with a comma after it.
  std::string json(const std::string& keys = "") const;
  // The same faces as `polygon` shapes, with commas between them.
  std::string polygons_json() const;
};

// A closed surface around the origin, between 1 - `bumps` and 1 + `bumps` from it, with its fronts
// outside and vertex colours.
Model globe(int rings, int segments, double bumps, Dice& dice);
// Loose triangles with vertex colours, around points of the cube from -1 to 1.
Model scattered_triangles(int count, Dice& dice);

// A camera with y up, and its canvas.
struct Viewpoint {
  Triple eye{0, 0, 5};
  Triple target{};
  double fov = 45;
  double extent = 0;  // if above 0, the projection is parallel
  double near = 0.1;
  double far = 100;
  int width = 48;
  int height = 36;

  std::string scene(const std::string& shapes, const std::string& keys = "") const;
};

// Near the cube from -1 to 1 or inside it, with planes that often cut it.
Viewpoint random_viewpoint(Dice& dice);

struct Hit {
  int face;
  double distance;  // from the eye, along the camera's axis
  Triple weights;   // of the face's vertices
  bool front;
};

// What the ray through a point of the picture meets between the two planes, nearest first.
std::vector<Hit> cast(const Model& model, const Viewpoint& view, double x, double y);

// The rays through four points very near this one. Where they agree, rounding has no say.
std::array<std::vector<Hit>, 4> cast_around(const Model& model, const Viewpoint& view, double x,
                                            double y);

}  // namespace pgon::test
