#include "engine/paint/flood.h"

#include <algorithm>
#include <bit>

#include "engine/core/vector_target.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/paint/flood.cpp"
#include <hwy/foreach_target.h>

#include "engine/paint/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE {
namespace {

// Writes, `stride` apart, a word for each 64 pixels: their equality to `color`, XORed with `flip`.
void match_row(const Pixel* pixels, int words, Pixel color, std::uint64_t flip, std::uint64_t* out,
               std::size_t stride) {
  const Pixels wanted = hn::Set(kPixels, color);
  for (int word = 0; word < words; ++word, pixels += 64, out += stride) {
    std::uint64_t bits = 0;
#pragma GCC unroll 16
    for (int lane = 0; lane < 64; lane += kLanes) {
      std::uint64_t equal = 0;
      hn::StoreMaskBits(kPixels, hn::LoadU(kPixels, pixels + lane) == wanted,
                        reinterpret_cast<std::uint8_t*>(&equal));
      bits |= equal << lane;
    }
    *out = bits ^ flip;
  }
}

}  // namespace
}  // namespace pgon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgon {
namespace {

// The runs of `open` that hold one of the seeds, which are among its bits.
std::uint64_t runs_with(std::uint64_t seeds, std::uint64_t open) {
  std::uint64_t runs = seeds | (((open + seeds) ^ open) & open);
  if ((runs >> 1 & open & ~runs) == 0) return runs;
#pragma GCC unroll 6
  for (int shift = 1; shift < 64; shift *= 2) {
    runs |= runs >> shift & open;
    open &= open >> shift;
  }
  return runs;
}

}  // namespace

Flood::Flood(int width, int height, const Job& job)
    : job_(job),
      width_(width),
      height_(height),
      columns_(width / 64 + 1),
      // An odd number of cache lines keeps a row's words out of each other's cache sets.
      stride_(std::size_t((height + 7) / 8 | 1) * 8) {
  // The fronts take less than the two planes.
  job.reserve(std::int64_t(4 * stride_ * columns_ * sizeof(std::uint64_t)));
  open_.resize(stride_ * columns_);
  reached_.resize(stride_ * columns_);
}

void Flood::open_row(int y, const Pixel* pixels, Pixel color, bool invert) {
  PGON_DISPATCH(match_row)(pixels, columns_, color, invert ? ~std::uint64_t{0} : 0, &open_[y],
                           stride_);
  open_[index(columns_ - 1, y)] &= (std::uint64_t{1} << (width_ % 64)) - 1;
  for (int column = 0; column < columns_; ++column) reached_[index(column, y)] = 0;
}

inline bool Flood::is_open(const Front& front, const Loader& load) {
  if (!loaded_.contains(front.y)) [[unlikely]] {
    if (front.y < 0 || front.y >= height_) return false;
    const Interval rows = load(front.y);
    loaded_ = {std::min(loaded_.begin, rows.begin), std::max(loaded_.end, rows.end)};
  }
  return (open_[index(front.column, front.y)] & front.bits) != 0;
}

// Takes `runs` in the rows beyond `y` for as long as they are just the same there, and returns the
// last such row.
inline int Flood::follow_shaft(int column, int y, int way, std::uint64_t runs) {
  const std::uint64_t with_walls = runs | runs << 1 | runs >> 1;
  const int last = way < 0 ? loaded_.begin : loaded_.end - 1;
  std::uint64_t* const open = &open_[index(column, 0)];
  std::uint64_t* const reached = &reached_[index(column, 0)];
  while (y != last && (open[y + way] & with_walls) == runs) {
    y += way;
    open[y] ^= runs;
    reached[y] |= runs;
  }
  return y;
}

// One front stands for all the open pixels right below it.
inline void Flood::go_sideways(int column, Interval rows, std::uint64_t bit, const Loader& load) {
  bool above = false;
  for (int y = rows.begin; y < rows.end; ++y) {
    const bool open = is_open({column, y, bit}, load);
    if (open && !above) sideways_.push_back({column, y, bit});
    above = open;
  }
}

inline void Flood::step(Front front, bool diagonal, const Loader& load) {
  const auto [column, y, bits] = front;
  std::uint64_t& open = open_[index(column, y)];
  if ((open & bits) == 0) return;
  const std::uint64_t runs = runs_with(open & bits, open);
  open &= ~runs;
  reached_[index(column, y)] |= runs;
  const Interval rows{follow_shaft(column, y, -1, runs), follow_shaft(column, y, 1, runs) + 1};
  const Interval columns{64 * column + std::countr_zero(runs),
                         64 * column + 64 - std::countl_zero(runs)};
  bounds_ = hull(bounds_, {columns, rows});

  const std::uint64_t touched = diagonal ? runs | runs << 1 | runs >> 1 : runs;
  for (const int row : {rows.begin - 1, rows.end}) {
    if (is_open({column, row, touched}, load)) upright_.push_back({column, row, touched});
  }
  const Interval beside{rows.begin - int{diagonal}, rows.end + int{diagonal}};
  if ((runs & 1) != 0 && column > 0) go_sideways(column - 1, beside, std::uint64_t{1} << 63, load);
  // The last word never has its top bit open.
  if (runs >> 63 != 0) go_sideways(column + 1, beside, 1, load);
}

Box Flood::spread(int x, int y, int connectivity, const Loader& load) {
  loaded_ = load(y);
  bounds_ = {{width_, 0}, {height_, 0}};
  upright_.push_back({x / 64, y, std::uint64_t{1} << (x % 64)});
  for (std::uint64_t steps = 0; !upright_.empty() || !sideways_.empty(); ++steps) {
    job_.check_at(steps);
    const bool upright = !upright_.empty();
    const Front front = upright ? upright_.back() : sideways_.front();
    upright ? upright_.pop_back() : sideways_.pop_front();
    step(front, connectivity == 8, load);
  }
  return bounds_.empty() ? Box{} : bounds_;
}

BitRows Flood::store(const Box& bounds, std::vector<std::uint64_t>& bits) const {
  const Interval columns{bounds.columns.begin / 64, bounds.columns.end / 64 + 1};
  const BitRows region{bits.size(), std::size_t(columns.size()), bounds.rows.size()};
  const std::size_t size = region.words_per_row * region.rows;
  job_.reserve(std::int64_t(2 * size * sizeof(std::uint64_t)));
  bits.resize(region.first + size);
  std::uint64_t* word = bits.data() + region.first;
  for (int y = bounds.rows.begin; y < bounds.rows.end; ++y) {
    for (int column = columns.begin; column < columns.end; ++column) {
      *word++ = reached_[index(column, y)];
    }
  }
  return region;
}

}  // namespace pgon
#endif
