#pragma once

#include <cstdint>
#include <vector>

#include "engine/scene/display_list.h"

namespace pgon {

// The order in which to draw a list's items under a depth test; empty if scene order is right.
//
// Depths are narrowed to floats, and at equal floats the item drawn first stays. Items of constant
// depth must be told apart however close they are, so if two of them narrow to one float, they are
// all drawn nearest first.
std::vector<std::uint32_t> depth_test_order(const DisplayList& list);

}  // namespace pgon
