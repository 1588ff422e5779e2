#pragma once

#include <optional>
#include <string>

#include "engine/judge/reference.h"

namespace pgon {

// A PNG of the expected picture, the answer and their difference. Where a picture is too large for
// its pixels to be told apart, a second row enlarges the part with the most wrong ones.
std::string encode_side_by_side(const Reference& reference, const Answer& answer,
                                const Verdict& verdict, Origin origin, Job& job);

}  // namespace pgon
