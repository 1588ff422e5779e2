#pragma once

#include <string>

#include "engine/scene/grid.h"

namespace pgon {

// An exact number in lowest terms, for showing to people.
class Rational {
 public:
  Rational() = default;
  // Needs a positive denominator.
  Rational(Int128 numerator, Int128 denominator);

  // A screen coordinate, in pixels.
  static Rational of(Fixed coordinate) { return {coordinate, kGrid}; }

  double value() const { return double(numerator_) / double(denominator_); }
  // Such as "-5/2" or "13".
  std::string text() const;

  bool operator==(const Rational&) const = default;

 private:
  Int128 numerator_ = 0;
  Int128 denominator_ = 1;
};

}  // namespace pgon
