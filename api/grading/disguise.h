#pragma once

#include <random>
#include <string>

namespace pgon {

// The standard fixes this generator's output, so a seed gives the same suite everywhere.
using Random = std::mt19937_64;

// One of pgon's own cases with other pixels: rows and columns are stretched and mirrored, vertex
// lists start elsewhere, and channels change places. Shared, horizontal and vertical edges stay so.
std::string disguise(const std::string& pgon_text, Random& random);

}  // namespace pgon
