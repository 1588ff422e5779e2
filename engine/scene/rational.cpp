#include "engine/scene/rational.h"

#include <fmt/format.h>

#include <numeric>
#include <utility>

namespace pgon {

Rational::Rational(Int128 numerator, Int128 denominator) {
  Int128 a = numerator < 0 ? -numerator : numerator;
  Int128 b = denominator;
  // std::gcd takes no more than 64 bits.
  while (b != 0 && (a | b) >> 64 != 0) a = std::exchange(b, a % b);
  const Int128 divisor = b == 0 ? a : Int128{std::gcd(std::uint64_t(a), std::uint64_t(b))};
  numerator_ = numerator / divisor;
  denominator_ = denominator / divisor;
}

std::string Rational::text() const {
  if (denominator_ == 1) return fmt::format("{}", numerator_);
  return fmt::format("{}/{}", numerator_, denominator_);
}

}  // namespace pgon
