#include "engine/scan/parity_sweep.h"

#include <array>

namespace pgon {
namespace {

inline void flip_from(std::uint64_t* row, unsigned bit) {
  row[bit / 64] ^= ~std::uint64_t{0} << (bit % 64);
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

}  // namespace

ParityRows ParitySweep::sweep(const Outline& outline, const Job& job) {
  const Interval columns = outline.item.bounds.columns;
  const int first_column = columns.begin / 16 * 16;
  const int last_bit = columns.end - first_column;
  const int words_per_row = last_bit / 64 + 1;
  const std::size_t size = std::size_t(words_per_row) * outline.rows.size();
  if (words_.size() < size) words_.resize(size);
  const ParityRows parity{words_.data(), words_per_row, first_column, outline.rows};

  const bool may_leave = columns.begin == 0 || columns.end == outline.list.width;
  SideEdges left;
  SideEdges right;
  std::uint64_t edges = 0;
  outline.for_each_edge([&](const OutlineEdge& crossing) {
    job.check_at(edges++);
    if (may_leave && outline.is_left(crossing)) return left.add(crossing.rows, parity.rows.begin);
    if (may_leave && outline.is_right(crossing)) return right.add(crossing.rows, parity.rows.begin);
    Edge edge = outline.set_up(crossing);
    edge.rounder -= first_column;
    std::uint64_t* row = parity.words + (crossing.rows.begin - parity.rows.begin) * words_per_row;
    for (int count = crossing.rows.size(); count > 0; --count, row += words_per_row) {
      flip_from(row, unsigned(std::min(std::max(edge.column(), 0), last_bit)));
      edge.step();
    }
  });
  left.flip(parity, 0);
  right.flip(parity, unsigned(last_bit));
  return parity;
}

}  // namespace pgon
