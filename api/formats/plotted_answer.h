#pragma once

#include <string_view>

#include "engine/judge/reference.h"

namespace pgon {

// The picture that a plot list draws on the reference's canvas.
Answer draw_plots(std::string_view text, const Reference& reference, Job& job);

}  // namespace pgon
