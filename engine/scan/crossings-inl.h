// Flips a ParityRows' bits where edges cross its rows. Included once for each vector target.

#include <algorithm>
#include <array>

#include "engine/scan/parity_sweep.h"

#if defined(PGON_SCAN_CROSSINGS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PGON_SCAN_CROSSINGS_INL_H
#undef PGON_SCAN_CROSSINGS_INL_H
#else
#define PGON_SCAN_CROSSINGS_INL_H
#endif

#include "engine/scan/edge_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE::doubles {

HWY_INLINE void flip_from(std::uint64_t* words, int bit) {
  words[bit >> 6] ^= ~std::uint64_t{0} << (bit & 63);
}

// The edges on one side of the canvas, as the rows at which their parity changes.
class SideEdges {
 public:
  void add(Interval rows, int first_row) {
    changes_ ^= (Bits{1} << (rows.begin - first_row)) ^ (Bits{2} << (rows.end - first_row - 1));
  }

  void flip(const ParityRows& parity, int bit) const {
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

// The flips of one word in each row, side by side, so that a vector of rows takes them at once.
class WordColumn {
 public:
  explicit WordColumn(const ParityRows& parity) : parity_(parity) {}

  HWY_INLINE void move_to(int word) {
    if (word == word_) return;
    flush();
    word_ = word;
    for (int row = 0; row < parity_.rows.size(); row += kLanes) {
      hn::Store(hn::Zero(kWords), kWords, &words_[row]);
    }
  }

  // `row` is a multiple of kLanes, and `bits` have kRounder added.
  HWY_INLINE void flip(int row, Lanes bits, hn::Mask<Doubles> crosses) {
    const auto flips = hn::Set(kWords, ~0ULL) << (hn::BitCast(kWords, bits) & hn::Set(kWords, 63));
    const auto some = hn::IfThenElseZero(hn::RebindMask(kWords, crosses), flips);
    hn::Store(hn::Load(kWords, &words_[row]) ^ some, kWords, &words_[row]);
  }

  HWY_INLINE void flush() {
    if (word_ < 0) return;
    std::uint64_t* to = parity_.words + word_;
    const int stride = parity_.words_per_row;
    const int rows = parity_.rows.size();
#pragma GCC unroll 2
    for (int row = 0; row < rows; ++row, to += stride) *to ^= words_[row];
  }

 private:
  static constexpr hn::RebindToUnsigned<Doubles> kWords{};

  const ParityRows& parity_;
  int word_ = -1;
  alignas(64) std::array<std::uint64_t, kMaxSweepRows> words_;
};

// Finds the bits a vector at a time. Most are flipped later, in one long loop, so that no branch
// depends on the height of a short edge.
class Crossings {
 public:
  // No edge of those that are added together crosses more rows.
  static constexpr int kFewRows = 4;

  Crossings(const ParityRows& parity, int last_bit) : parity_(parity), last_bit_(last_bit) {}

  // One lane for each row.
  HWY_INLINE void add(const Edge& edge, Interval rows) {
    const int word = only_word(edge, rows);
    word < 0 ? queue(edge, rows) : flip_in_column(word, edge, rows);
  }

  // One lane for each edge. A lane that has no more rows flips a spare word.
  HWY_INLINE void add(const EdgeLanes& edges, Lanes first_row, Lanes rows) {
    static_assert(kLanes <= ParitySweep::kSpareWords);
    const Lanes spare = (hn::Iota(kDoubles, 0) - all(kLanes)) * all(64) + all(kRounder);
    const Lanes rounder = edges.rounder - all(parity_.first_column);
    Lanes numerator = edges.numerator;
    Lanes row_start = (first_row - all(parity_.rows.begin)) * row_bits();
    const auto add_row = [&]() HWY_ATTR {
      const Lanes bits = clamped(numerator * edges.inverse_dy + rounder) + row_start;
      hn::StoreU(hn::IfThenElse(rows > all(0), bits, spare), kDoubles, &bits_[size_]);
      size_ += kLanes;
      numerator = numerator + edges.dx;
      row_start = row_start + row_bits();
      rows = rows - all(1);
    };
    do {
      add_row();
      add_row();
    } while (!hn::AllFalse(kDoubles, rows > all(0)));
    if (size_ > kBatch) flip_queued();
  }

  HWY_INLINE void finish() {
    flip_queued();
    column_.flush();
  }

 private:
  static constexpr int kBatch = 384;

  HWY_INLINE Lanes row_bits() const { return all(64 * parity_.words_per_row); }
  HWY_INLINE Lanes clamped(Lanes column) const {
    return hn::Min(hn::Max(column, all(kRounder)), all(kRounder + last_bit_));
  }
  HWY_INLINE Lanes bits_after(const Edge& edge, Lanes steps) const {
    return clamped((all(edge.numerator) + steps * all(edge.dx)) * all(edge.inverse_dy) +
                   all(edge.rounder - parity_.first_column));
  }

  // The word that has all of the edge's crossings, or -1. Only a tall and steep edge is worth the
  // question.
  HWY_INLINE int only_word(Edge edge, Interval rows) const {
    if (parity_.words_per_row == 1) return 0;
    if (16 * std::abs(edge.dx) * edge.inverse_dy > 1 || 2 * rows.size() < parity_.rows.size())
      return -1;
    const auto word = [&] {
      return std::clamp(edge.column() - parity_.first_column, 0, last_bit_) / 64;
    };
    const int first = word();
    edge.numerator += (rows.size() - 1) * edge.dx;
    return word() == first ? first : -1;
  }

  HWY_INLINE void flip_in_column(int word, const Edge& edge, Interval rows) {
    column_.move_to(word);
    const int begin = rows.begin - parity_.rows.begin;
    int row = begin & -kLanes;
    Lanes steps = hn::Iota(kDoubles, 0) + all(row - begin);
    do {
      column_.flip(row, bits_after(edge, steps),
                   hn::And(steps > all(-1), steps < all(rows.size())));
      steps = steps + all(kLanes);
      row += kLanes;
    } while (row < begin + rows.size());
  }

  HWY_INLINE void queue(const Edge& edge, Interval rows) {
    Lanes steps = hn::Iota(kDoubles, 0);
    Lanes row_start = (steps + all(rows.begin - parity_.rows.begin)) * row_bits();
    double* to = &bits_[size_];
    size_ += rows.size();
    do {
      hn::StoreU(bits_after(edge, steps) + row_start, kDoubles, to);
      steps = steps + all(kLanes);
      row_start = row_start + all(kLanes) * row_bits();
      to += kLanes;
    } while (to < &bits_[size_]);
    if (size_ > kBatch) flip_queued();
  }

  HWY_INLINE void flip_queued() {
    std::uint64_t* const words = parity_.words;
#pragma GCC unroll 2
    for (const double bit : std::span(bits_).first(std::exchange(size_, 0))) {
      flip_from(words, int(std::bit_cast<std::int64_t>(bit)));
    }
  }

  ParityRows parity_;
  int last_bit_;
  int size_ = 0;
  WordColumn column_{parity_};
  std::array<double, kBatch + kMaxSweepRows + kLanes> bits_;  // with kRounder added
};

}  // namespace pgon::HWY_NAMESPACE::doubles
HWY_AFTER_NAMESPACE();

#endif
