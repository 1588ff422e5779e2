#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/core/job.h"
#include "engine/judge/audit.h"

namespace pgon {

// Reads a plot list, or JSON shaped like a `spans` reply, for a scene of so many shapes.
std::vector<Claim> read_claims(const std::string& text, std::uint32_t shape_count, Job& job);

}  // namespace pgon
