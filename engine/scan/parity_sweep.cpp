#include "engine/scan/parity_sweep.h"

#include <algorithm>
#include <array>

#include "engine/core/vector_target.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/scan/parity_sweep.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/scan/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE {
namespace {

using namespace rows;

HWY_INLINE void flip_from(std::uint64_t* words, std::uint32_t bit) {
  words[bit / 64] ^= ~std::uint64_t{0} << (bit % 64);
}

// The edges on one side of the canvas, as the rows at which their parity changes.
class SideEdges {
 public:
  void add(Interval rows, int first_row) {
    changes_ ^= (Bits{1} << (rows.begin - first_row)) ^ (Bits{2} << (rows.end - first_row - 1));
  }

  void flip(const ParityRows& parity, unsigned bit) const {
    if (changes_ == 0) return;
    bool odd = false;
    for (int row = 0; row < parity.rows.size(); ++row) {
      odd ^= (changes_ >> row & 1) != 0;
      if (odd) flip_from(parity.words + row * parity.words_per_row, bit);
    }
  }

 private:
  __extension__ using Bits = unsigned __int128;
  static_assert(kMaxSweepRows <= 128);

  Bits changes_ = 0;
};

// The bits at which edges cross rows. They are found a vector of rows at a time and flipped in one
// long loop, so no branch depends on the height of a short edge.
class Crossings {
 public:
  Crossings(const ParityRows& parity, int last_bit, const Job& job)
      : parity_(parity), last_bit_(last_bit), job_(job) {}

  HWY_INLINE void add(const Edge& edge, Interval rows) {
    const double row_bits = 64 * parity_.words_per_row;
    const RowVector steps = hn::Iota(kDoubles, 0);
    const RowVector rounder = all(edge.rounder - parity_.first_column);
    RowVector numerator = all(edge.numerator) + steps * all(edge.dx);
    RowVector row_start = (steps + all(rows.begin - parity_.rows.begin)) * all(row_bits);
    double* to = &bits_[size_];
    size_ += rows.size();
    do {
      const RowVector column = numerator * all(edge.inverse_dy) + rounder;
      const RowVector bit =
          hn::Min(hn::Max(column, all(Edge::kRounder)), all(Edge::kRounder + last_bit_));
      hn::StoreU(bit + row_start, kDoubles, to);
      numerator = numerator + all(kRows * edge.dx);
      row_start = row_start + all(kRows * row_bits);
      to += kRows;
    } while (to < &bits_[size_]);
    if (size_ > kBatch) {
      flip();
      if (++batches_ % 4096 == 0) job_.check();
    }
  }

  HWY_INLINE void flip() {
    std::uint64_t* const words = parity_.words;
#pragma GCC unroll 2
    for (const double bit : std::span(bits_).first(std::exchange(size_, 0))) {
      flip_from(words, std::uint32_t(std::bit_cast<std::uint64_t>(bit)));
    }
  }

 private:
  static constexpr int kBatch = 384;

  ParityRows parity_;
  int last_bit_;
  const Job& job_;
  int size_ = 0;
  int batches_ = 0;
  std::array<double, kBatch + kMaxSweepRows + kRows> bits_;  // with Edge::kRounder added
};

HWY_FLATTEN void flip_crossings(const Outline& outline, const ParityRows& parity, const Job& job) {
  const Interval columns = outline.item.bounds.columns;
  const int last_bit = columns.end - parity.first_column;
  const bool may_leave = columns.begin == 0 || columns.end == outline.list.width;
  SideEdges left;
  SideEdges right;
  Crossings crossings(parity, last_bit, job);
  outline.for_each_edge([&](const OutlineEdge& edge) HWY_ATTR {
    if (may_leave && outline.is_left(edge)) return left.add(edge.rows, parity.rows.begin);
    if (may_leave && outline.is_right(edge)) return right.add(edge.rows, parity.rows.begin);
    crossings.add(outline.set_up(edge), edge.rows);
  });
  crossings.flip();
  left.flip(parity, 0);
  right.flip(parity, unsigned(last_bit));
}

}  // namespace
}  // namespace pgon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgon {

ParityRows ParitySweep::sweep(const Outline& outline, const Job& job, int alignment) {
  const Interval columns = outline.item.bounds.columns;
  const int first_column = columns.begin & -alignment;
  const int words_per_row = (columns.end - first_column) / 64 + 1;
  const std::size_t size = std::size_t(words_per_row) * outline.rows.size();
  if (words_.size() < size) words_.resize(size);
  const ParityRows parity{words_.data(), words_per_row, first_column, outline.rows};
  PGON_DISPATCH(flip_crossings)(outline, parity, job);
  return parity;
}

}  // namespace pgon
#endif
