#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/geometry/camera.h"
#include "engine/geometry/instance.h"

namespace pgon {

// A scene's lights, ready for use.
struct Lighting {
  struct Source {
    Vec4 at;  // a position or, with w = 0, a direction of length 1
    Vec3 color;
  };

  Vec3 ambient{};
  std::vector<Source> sources;
  Vec4 viewer;

  Lighting(std::span<const Light> lights, const View& view);
};

// Lights points of one shape's surface, many at a time:
//
//   colour * ambient + the sum over sources of light * (colour * n.l + specular * (n.h)^shininess)
//
// where n is the normal, l points to the light and h is halfway between l and the viewer. A source
// behind the surface adds nothing. Each channel is then capped at 1.
class LightQueue {
 public:
  static constexpr int kCapacity = 64;

  struct Batch {
    using Vectors = std::array<std::array<double, kCapacity>, 3>;

    int size = 0;
    alignas(64) Vectors position, normal, color;
  };

  LightQueue(const Lighting& lighting, const Instance& instance, const Job& job)
      : lighting_(lighting), instance_(instance), job_(job) {}

  // `lit` has its value after the next `flush`. The normal may have any length.
  void push(const Vec3& position, const Vec3& normal, const Color& color, Color& lit) {
    if (batch_.size == kCapacity) flush();
    const int slot = batch_.size++;
    put(batch_.position, slot, position);
    put(batch_.normal, slot, normal);
    put(batch_.color, slot, {color.r, color.g, color.b});
    lit.a = color.a;
    results_[slot] = &lit;
  }

  void flush();

 private:
  static void put(Batch::Vectors& vectors, int slot, const Vec3& value) {
    vectors[0][slot] = value.x;
    vectors[1][slot] = value.y;
    vectors[2][slot] = value.z;
  }

  const Lighting& lighting_;
  const Instance& instance_;
  const Job& job_;
  Batch batch_;
  std::array<Color*, kCapacity> results_;
};

}  // namespace pgon
