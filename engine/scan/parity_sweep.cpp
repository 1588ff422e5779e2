#include "engine/scan/parity_sweep.h"

#include <algorithm>
#include <array>

#include "engine/core/vector_target.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/scan/parity_sweep.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/scan/crossings-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE {
namespace {

using namespace doubles;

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
        job_(job),
        crossings_(parity, last_bit_) {}

  HWY_INLINE void run() {
    outline_.for_each_stretch([&](std::uint32_t first, std::uint32_t last) HWY_ATTR {
      for (; first < last; first += kBlock) add_block(first, std::min(kBlock, last - first));
    });
    crossings_.finish();
    left_.flip(parity_, 0);
    right_.flip(parity_, last_bit_);
  }

 private:
  static constexpr std::uint32_t kBlock = 128;
  static constexpr hn::RebindToSigned<Doubles> kIntegers{};

  HWY_INLINE void add_block(std::uint32_t first, std::uint32_t edges) {
    const Corner* const corners = &outline_.list.corners[outline_.item.first_corner + first];
    const FixedPoint* const vertices = outline_.list.vertices.data();
    job_.check_at(blocks_++);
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
  const Job& job_;
  std::uint64_t blocks_ = 0;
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
  if (words_.size() < size)
    words_.assign(std::max<std::size_t>(size, kSpareWords + kMaxSweepRows), 0);
  const ParityRows parity{words_.data() + kSpareWords, words_per_row, first_column, outline.rows};
  PGON_DISPATCH(flip_crossings)(outline, parity, job);
  return parity;
}

}  // namespace pgon
#endif
