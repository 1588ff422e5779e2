#pragma once

#include <cstdint>
#include <optional>

#include "engine/core/error.h"
#include "engine/geometry/algebra.h"
#include "engine/scene/scene.h"

namespace pgon {

// A shape in its place: with what it takes from the groups around it and from the settings.
struct Instance {
  const Scene* scene;
  const Shape* shape = nullptr;
  const ShapeDetails* details = nullptr;
  std::uint32_t index = 0;   // of its top-level shape
  Matrix model = kIdentity;  // from its own space to the world
  Color color = kWhite;      // without the opacity
  float opacity = 1;
  FillRule fill_rule;
  std::uint32_t pattern = kNone;  // into Scene::patterns
  std::optional<Color> outline;
  bool fill = true;
  Color specular = kBlack;
  float shininess = 32;

  // What every top-level shape lies within.
  Instance(const Scene& whole, const Settings& settings)
      : scene(&whole), fill_rule(settings.fill_rule), outline(settings.outline) {}

  // `member` within this one.
  Instance enter(const Shape& member) const;

  Points points() const { return scene->points(shape->points); }
  Color faded(const Color& plain) const { return pgon::faded(plain, opacity); }
};

// Runs `step`, and names shape `number` in an Error from it that names none yet.
template <class Step>
void blaming_shape(std::uint32_t number, Step&& step) {
  try {
    step();
  } catch (Error& error) {
    if (error.fault == Fault::invalid && !error.place.shape) error.place.shape = number;
    throw;
  }
}

// Calls `visit` with `instance` or, for a group, with every other kind of shape in it.
template <class Visit>
void for_each_leaf(const Instance& instance, Visit&& visit) {
  if (instance.shape->type != ShapeType::group) return visit(instance);
  const Scene& scene = *instance.scene;
  const Range members = instance.details->members;
  for (std::uint32_t i = members.first; i < members.end(); ++i) {
    blaming_shape(std::uint32_t(scene.shapes.size()) + i,
                  [&] { for_each_leaf(instance.enter(scene.members[i]), visit); });
  }
}

}  // namespace pgon
