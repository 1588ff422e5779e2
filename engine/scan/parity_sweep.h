#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "engine/core/job.h"
#include "engine/scan/outline.h"
#include "engine/scan/span_batch.h"

namespace pgon {

// Finds what an even-odd outline covers by flipping bits at each crossing, with no sorting.
class ParitySweep {
 public:
  // Before the first row's; nobody reads them.
  static constexpr int kSpareWords = 8;

  // The result must be read, which clears it, before the next sweep. Its first column is a
  // multiple of `alignment`, a power of two.
  ParityRows sweep(const Outline& outline, const Job& job, int alignment = 1);

 private:
  std::vector<std::uint64_t> words_;
};

// Reads the rows as maximal spans, in order.
template <class Visit>
void for_each_span(const ParityRows& parity, Visit&& visit) {
  std::uint64_t* word = parity.words;
  for (int y = parity.rows.begin; y < parity.rows.end; ++y) {
    bool inside = false;
    int begin = 0;
    for (int i = 0; i < parity.words_per_row; ++i, ++word) {
      const std::uint64_t bits = std::exchange(*word, 0);
      for (std::uint64_t changes = bits ^ (bits << 1); changes != 0; changes &= changes - 1) {
        const int x = parity.first_column + 64 * i + std::countr_zero(changes);
        if (inside) visit(Span{y, begin, x});
        begin = x;
        inside = !inside;
      }
    }
  }
}

}  // namespace pgon
