#pragma once

namespace pgon {

// Call it before any thread starts.
void tune_allocator();

}  // namespace pgon
