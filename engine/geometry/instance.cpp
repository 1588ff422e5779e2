#include "engine/geometry/instance.h"

namespace pgon {

Instance Instance::enter(const Shape& member) const {
  Instance inner = *this;
  const ShapeDetails& own = scene->details_of(member);
  inner.shape = &member;
  inner.details = &own;
  inner.color = member.color.value_or(color);
  inner.opacity *= member.opacity;
  inner.fill_rule = member.fill_rule.value_or(fill_rule);
  if (member.details == kNone) return inner;

  if (own.transform != kNone) inner.model = compose(scene->transforms[own.transform], model);
  if (own.pattern != kNone) inner.pattern = own.pattern;
  if (own.outline) inner.outline = own.outline;
  inner.fill = own.fill.value_or(fill);
  inner.specular = own.specular.value_or(specular);
  inner.shininess = own.shininess.value_or(shininess);
  return inner;
}

}  // namespace pgon
