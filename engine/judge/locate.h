#pragma once

#include <cstdint>
#include <optional>

#include "engine/judge/model.h"

namespace pgon {

// The shape that shows in a pixel or, failing that, the one whose outline is nearest, if that is
// within a few pixels.
std::optional<std::uint32_t> shape_near(const Model& model, int x, int y, Job& job);

}  // namespace pgon
