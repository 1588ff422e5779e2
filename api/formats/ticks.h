#pragma once

namespace pgon {

// The least of 1, 2, 5, 10, 20 and so on such that so many cells are at least `length` long.
inline int tick_step(double cell, double length) {
  int step = 1;
  for (int i = 0; step * cell < length; ++i) step = i % 3 == 1 ? step * 5 / 2 : step * 2;
  return step;
}

}  // namespace pgon
