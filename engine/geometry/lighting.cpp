#include "engine/geometry/lighting.h"

#include <limits>

#include "engine/core/vector_target.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/geometry/lighting.cpp"
#include <hwy/foreach_target.h>

#include "engine/core/doubles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE {
namespace {

using namespace doubles;
using doubles::all;

// A vector in each lane.
struct Triple {
  Lanes x, y, z;
};

HWY_INLINE Triple all(const Vec3& v) {
  return {all(v.x), all(v.y), all(v.z)};
}
HWY_INLINE Triple load(const LightQueue::Batch::Vectors& vectors, int slot) {
  return {hn::Load(kDoubles, &vectors[0][slot]), hn::Load(kDoubles, &vectors[1][slot]),
          hn::Load(kDoubles, &vectors[2][slot])};
}
// a + scale * b
HWY_INLINE Triple add(const Triple& a, Lanes scale, const Triple& b) {
  return {a.x + scale * b.x, a.y + scale * b.y, a.z + scale * b.z};
}
HWY_INLINE Lanes dot(const Triple& a, const Triple& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
HWY_INLINE Triple unit(const Triple& v) {
  const Lanes scale = all(1) / hn::Sqrt(dot(v, v) + all(std::numeric_limits<double>::min()));
  return {scale * v.x, scale * v.y, scale * v.z};
}
// Also turns what has overflowed into 0.
HWY_INLINE Lanes positive_part(Lanes value) {
  return hn::IfThenElseZero(value > all(0), value);
}

HWY_INLINE Triple direction_to(const Vec4& target, const Triple& from) {
  const Triple place = all(Vec3{target.x, target.y, target.z});
  return target.w == 0 ? place : unit(add(place, all(-1), from));
}

HWY_INLINE Lanes power(Lanes base, double exponent) {
  if (exponent > 1024 || exponent != std::floor(exponent)) {
    alignas(64) std::array<double, kLanes> values;
    hn::Store(base, kDoubles, values.data());
    for (double& value : values) value = std::pow(value, exponent);
    return hn::Load(kDoubles, values.data());
  }
  Lanes result = all(1);
  for (int bits = int(exponent); bits != 0; bits >>= 1, base = base * base) {
    if ((bits & 1) != 0) result = result * base;
  }
  return result;
}

// Replaces the batch's colours. It is padded to whole vectors.
void light_batch(const Lighting& lighting, const Instance& shape, LightQueue::Batch& batch) {
  const Vec3 specular{shape.specular.r, shape.specular.g, shape.specular.b};
  const bool shines = specular != Vec3{};
  for (int slot = 0; slot < batch.size; slot += kLanes) {
    const Triple position = load(batch.position, slot);
    const Triple normal = unit(load(batch.normal, slot));
    const Triple to_viewer = shines ? direction_to(lighting.viewer, position) : normal;
    Triple diffuse = all(lighting.ambient);
    Triple highlight = all(Vec3{});
    for (const Lighting::Source& source : lighting.sources) {
      const Triple to_light = direction_to(source.at, position);
      const Lanes lambert = positive_part(dot(normal, to_light));
      diffuse = add(diffuse, lambert, all(source.color));
      if (!shines) continue;
      const Lanes aim = positive_part(dot(normal, unit(add(to_light, all(1), to_viewer))));
      const Lanes blinn = power(hn::Min(aim, all(1)), shape.shininess);
      highlight = add(highlight, hn::IfThenElseZero(lambert > all(0), blinn), all(source.color));
    }
    const auto store = [&](int channel, Lanes matte, double gloss, Lanes shine) HWY_ATTR {
      double* const color = &batch.color[channel][slot];
      const Lanes lit = hn::Load(kDoubles, color) * matte + all(gloss) * shine;
      hn::Store(hn::Min(lit, all(1)), kDoubles, color);
    };
    store(0, diffuse.x, specular.x, highlight.x);
    store(1, diffuse.y, specular.y, highlight.y);
    store(2, diffuse.z, specular.z, highlight.z);
  }
}

}  // namespace
}  // namespace pgon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgon {

Lighting::Lighting(std::span<const Light> lights, const View& view) : viewer(view.viewer) {
  for (const Light& light : lights) {
    const Vec3 color{light.color.r, light.color.g, light.color.b};
    if (light.type == LightType::ambient) {
      ambient = ambient + color;
    } else if (light.type == LightType::point) {
      sources.push_back({homogeneous(light.vector), color});
    } else {
      const Vec3 toward = normalized(light.vector);
      sources.push_back({{toward.x, toward.y, toward.z, 0}, color});
    }
  }
}

void LightQueue::flush() {
  constexpr std::size_t kManyLights = 64;
  constexpr int kWidestVector = 8;
  if (lighting_.sources.size() > kManyLights) job_.check();
  for (int slot = batch_.size; slot % kWidestVector != 0; ++slot) {
    for (auto* vectors : {&batch_.position, &batch_.normal, &batch_.color}) put(*vectors, slot, {});
  }
  PGON_DISPATCH(light_batch)(lighting_, instance_, batch_);
  for (int slot = 0; slot < batch_.size; ++slot) {
    results_[slot]->r = float(batch_.color[0][slot]);
    results_[slot]->g = float(batch_.color[1][slot]);
    results_[slot]->b = float(batch_.color[2][slot]);
  }
  batch_.size = 0;
}

}  // namespace pgon
#endif
