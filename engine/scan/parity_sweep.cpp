#include "engine/scan/parity_sweep.h"

#include <algorithm>
#include <array>

#include "engine/core/vector_target.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/scan/parity_sweep.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/scan/edge_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE {
namespace {

using namespace doubles;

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

// The bits at which edges cross rows. They are found a vector at a time and flipped in one long
// loop, so no branch depends on the height of a short edge.
class Crossings {
 public:
  // No edge of those that are added together crosses more rows.
  static constexpr int kFewRows = 4;

  Crossings(const ParityRows& parity, int last_bit, const Job& job)
      : parity_(parity), last_bit_(last_bit), job_(job) {}

  // One lane for each row.
  HWY_INLINE void add(const Edge& edge, Interval rows) {
    const Lanes steps = hn::Iota(kDoubles, 0);
    const Lanes rounder = all(edge.rounder - parity_.first_column);
    Lanes numerator = all(edge.numerator) + steps * all(edge.dx);
    Lanes row_start = (steps + all(rows.begin - parity_.rows.begin)) * row_bits();
    double* to = &bits_[size_];
    size_ += rows.size();
    do {
      hn::StoreU(clamped(numerator * all(edge.inverse_dy) + rounder) + row_start, kDoubles, to);
      numerator = numerator + all(kLanes * edge.dx);
      row_start = row_start + all(kLanes) * row_bits();
      to += kLanes;
    } while (to < &bits_[size_]);
    flip_if_full();
  }

  // One lane for each edge. A lane that has no more rows flips a spare word.
  HWY_INLINE void add(const EdgeLanes& edges, Lanes first_row, Lanes rows) {
    const Lanes rounder = edges.rounder - all(parity_.first_column);
    Lanes numerator = edges.numerator;
    Lanes row_start = (first_row - all(parity_.rows.begin)) * row_bits();
    static_assert(kLanes <= ParitySweep::kSpareWords);
    const Lanes spare = (hn::Iota(kDoubles, 0) - all(kLanes)) * all(64) + all(kRounder);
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
    flip_if_full();
  }

  HWY_INLINE void flip() {
    std::uint64_t* const words = parity_.words;
#pragma GCC unroll 2
    for (const double bit : std::span(bits_).first(std::exchange(size_, 0))) {
      flip_from(words, int(std::bit_cast<std::int64_t>(bit)));
    }
  }

 private:
  static constexpr int kBatch = 384;

  HWY_INLINE Lanes row_bits() const { return all(64 * parity_.words_per_row); }
  HWY_INLINE Lanes clamped(Lanes column) const {
    return hn::Min(hn::Max(column, all(kRounder)), all(kRounder + last_bit_));
  }

  HWY_INLINE void flip_if_full() {
    if (size_ <= kBatch) return;
    flip();
    if (++batches_ % 4096 == 0) job_.check();
  }

  ParityRows parity_;
  int last_bit_;
  const Job& job_;
  int size_ = 0;
  int batches_ = 0;
  std::array<double, kBatch + kMaxSweepRows + kLanes> bits_;  // with kRounder added
};

// Lines an outline's corners up, so that their edges can be set up a vector at a time.
class Sweeper {
 public:
  Sweeper(const Outline& outline, const ParityRows& parity, const Job& job)
      : outline_(outline),
        sampling_(outline.list.sampling),
        parity_(parity),
        last_bit_(outline.item.bounds.columns.end - parity.first_column),
        may_leave_(outline.item.bounds.columns.begin == 0 ||
                   outline.item.bounds.columns.end == outline.list.width),
        crossings_(parity, last_bit_, job) {}

  HWY_INLINE void run() {
    outline_.for_each_stretch([&](std::uint32_t first, std::uint32_t last) HWY_ATTR {
      for (; first < last; first += kBlock) add_block(first, std::min(kBlock, last - first));
    });
    crossings_.flip();
    left_.flip(parity_, 0);
    right_.flip(parity_, last_bit_);
  }

 private:
  static constexpr std::uint32_t kBlock = 128;
  static constexpr hn::RebindToSigned<Doubles> kIntegers{};

  HWY_INLINE void add_block(std::uint32_t first, std::uint32_t edges) {
    const Corner* const corners = &outline_.list.corners[outline_.item.first_corner + first];
    const FixedPoint* const vertices = outline_.list.vertices.data();
    // The lanes past the last corner start no edge.
    hn::StoreU(hn::Zero(kIntegers), kIntegers, &x_[edges]);
    hn::StoreU(hn::Zero(kIntegers), kIntegers, &y_[edges]);
    hn::StoreU(hn::Zero(kIntegers), kIntegers, &starts_[edges]);
#pragma GCC unroll 2
    for (std::uint32_t i = 0; i <= edges; ++i) {
      const Corner corner = corners[i];
      x_[i] = vertices[corner.vertex()].x;
      y_[i] = vertices[corner.vertex()].y;
      starts_[i] = corner.ends_contour() ? 0 : -1;
    }
    starts_[edges] = 0;
    for (std::uint32_t at = 0; at < edges; at += kLanes) add_lanes(first + at, at);
  }

  // The edges from `corner` on, which is lined up at `first`.
  HWY_INLINE void add_lanes(std::uint32_t corner, std::uint32_t first) {
    const Lanes from_y = load_coordinates(&y_[first], sampling_);
    const Lanes to_y = load_coordinates(&y_[first + 1], sampling_);
    const Lanes top_row = first_rows(hn::Min(from_y, to_y), sampling_);
    const Lanes begin = hn::Max(top_row, all(outline_.rows.begin));
    const Lanes end = hn::Min(first_rows(hn::Max(from_y, to_y), sampling_), all(outline_.rows.end));
    const Lanes starts = hn::BitCast(kDoubles, hn::LoadU(kIntegers, &starts_[first]));
    const auto crosses = hn::And(hn::MaskFromVec(starts), begin < end);
    if (hn::AllFalse(kDoubles, crosses)) return;
    const EdgeLanes edges(load_coordinates(&x_[first], sampling_), from_y,
                          load_coordinates(&x_[first + 1], sampling_), to_y, top_row, begin,
                          sampling_);
    const Lanes rows = hn::IfThenElseZero(crosses, end - begin);
    const auto too_long = hn::And(crosses, edges.too_long);
    if (hn::AllFalse(kDoubles, hn::Or(too_long, rows > all(Crossings::kFewRows)))) {
      return crossings_.add(edges, begin, rows);
    }
    const SpilledEdges singles(edges);
    const auto begins = spilled(begin);
    const auto ends = spilled(end);
    for (unsigned lanes = bits_of(crosses); lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      const Interval own{int(begins[lane]), int(ends[lane])};
      const bool is_set_up = (bits_of(too_long) >> lane & 1) == 0;
      if (is_set_up && !may_leave_) {
        crossings_.add(singles[lane], own);
        continue;
      }
      const bool down = y_[first + lane] < y_[first + lane + 1];
      const OutlineEdge edge = outline_.edge_from(corner + lane, down, own);
      if (outline_.is_left(edge)) {
        left_.add(own, parity_.rows.begin);
      } else if (outline_.is_right(edge)) {
        right_.add(own, parity_.rows.begin);
      } else {
        crossings_.add(is_set_up ? singles[lane] : outline_.set_up(edge), own);
      }
    }
  }

  const Outline& outline_;
  Sampling sampling_;
  const ParityRows& parity_;
  int last_bit_;
  bool may_leave_;
  SideEdges left_, right_;
  Crossings crossings_;
  std::array<Fixed, kBlock + kLanes> x_, y_, starts_;
};

HWY_FLATTEN void flip_crossings(const Outline& outline, const ParityRows& parity, const Job& job) {
  Sweeper(outline, parity, job).run();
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
  const std::size_t size = kSpareWords + std::size_t(words_per_row) * outline.rows.size();
  if (words_.size() < size) words_.resize(size);
  const ParityRows parity{words_.data() + kSpareWords, words_per_row, first_column, outline.rows};
  PGON_DISPATCH(flip_crossings)(outline, parity, job);
  return parity;
}

}  // namespace pgon
#endif
