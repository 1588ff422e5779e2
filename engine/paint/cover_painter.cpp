#include <algorithm>
#include <bit>
#include <utility>

#include "engine/core/vector_target.h"
#include "engine/paint/painter.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/paint/cover_painter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/paint/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE {
namespace {

// Keeps a bit for each pixel that is still open, so that a hidden pixel costs a bit, not a store.
class CoverPainter final : public Painter {
 public:
  CoverPainter(int width, int band_height, std::uint32_t empty, const Job& job)
      : width_(width),
        words_per_row_(width / 64 + 1),
        empty_(empty),
        pixels_(width, band_height, job),
        open_(std::size_t(words_per_row_) * band_height) {}

  Interval channels() const override { return {red, red}; }

  void begin(int /*top*/, Interval rows) override {
    rows_ = rows;
    std::ranges::fill(open_, kAll);
    for (int y = rows.begin; y < rows.end; ++y) open_row(y)[width_ / 64] = ~(kAll << (width_ % 64));
    still_open_ = std::int64_t{width_} * rows.size();
  }

  Interval open_rows(Interval columns, Interval rows) const override {
    if (still_open_ == 0) return {0, 0};
    const auto is_closed = [&](int y) {
      std::uint64_t found = 0;
      for_each_word(columns,
                    [&](int word, std::uint64_t bits) { found |= open_row(y)[word] & bits; });
      return found == 0;
    };
    while (!rows.empty() && is_closed(rows.begin)) ++rows.begin;
    while (!rows.empty() && is_closed(rows.end - 1)) --rows.end;
    return rows;
  }

  void paint(const SpanBatch& batch) override {
    for (int span = 0; span < batch.size; ++span) {
      const Pixels inks = hn::Set(kPixels, batch.ink[span]);
      std::uint64_t* const open = open_row(batch.y[span]);
      Pixel* const row = pixels_.row(batch.y[span] - rows_.begin);
      for_each_word({batch.begin[span], batch.end[span]},
                    [&](int word, std::uint64_t bits)
                        HWY_ATTR { cover(open[word], bits, inks, row + 64 * word); });
    }
  }

  bool takes_parity() const override { return true; }
  int parity_alignment() const override { return 64; }

  void paint_parity(const ParityRows& parity, std::uint32_t ink, const Color& /*color*/) override {
    const Pixels inks = hn::Set(kPixels, ink);
    const int words_per_row = parity.words_per_row;
    std::uint64_t* word = parity.words;
    for (int y = parity.rows.begin; y < parity.rows.end; ++y) {
      std::uint64_t* const open = open_row(y) + parity.first_column / 64;
      Pixel* const row = pixels_.row(y - rows_.begin) + parity.first_column;
      std::uint64_t covered = 0;
      for (int i = 0; i < words_per_row; ++i) {
        covered = std::exchange(*word++, 0) ^ -(covered >> 63);
        cover(open[i], covered, inks, row + 64 * i);
      }
    }
  }

  int finish() override {
    const Pixels inks = hn::Set(kPixels, empty_);
    for (int y = rows_.begin; y < rows_.end && still_open_ > 0; ++y) {
      for (int i = 0; i < words_per_row_; ++i) {
        cover(open_row(y)[i], kAll, inks, pixels_.row(y - rows_.begin) + 64 * i);
      }
    }
    return rows_.end;
  }

  const BandPlane<Pixel>& pixels() const override { return pixels_; }

 private:
  static constexpr std::uint64_t kAll = ~std::uint64_t{0};

  // Calls `visit(word, bits)` for the bits that stand for the columns.
  template <class Visit>
  static HWY_INLINE void for_each_word(Interval columns, const Visit& visit) {
    const int last = columns.end / 64;
    std::uint64_t bits = kAll << (columns.begin % 64);
    for (int word = columns.begin / 64; word < last; ++word) visit(word, std::exchange(bits, kAll));
    visit(last, bits & ~(kAll << (columns.end % 64)));
  }

  HWY_INLINE void cover(std::uint64_t& open, std::uint64_t bits, Pixels inks, Pixel* pixels) {
    const std::uint64_t shows = open & bits;
    if (shows == 0) return;
    open ^= shows;
    still_open_ -= std::popcount(shows);
    paint_word(shows, inks, pixels);
  }

  const std::uint64_t* open_row(int y) const { return &open_[(y - rows_.begin) * words_per_row_]; }
  std::uint64_t* open_row(int y) { return &open_[(y - rows_.begin) * words_per_row_]; }

  int width_;
  int words_per_row_;
  std::uint32_t empty_;
  BandPlane<Pixel> pixels_;
  Buffer<std::uint64_t> open_;
  std::int64_t still_open_ = 0;
  Interval rows_{};
};

std::unique_ptr<Painter> make_cover(int width, int rows, std::uint32_t empty, const Job& job) {
  return std::make_unique<CoverPainter>(width, rows, empty, job);
}

}  // namespace
}  // namespace pgon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgon {

std::unique_ptr<Painter> make_cover_painter(const DisplayList& list, std::uint32_t empty,
                                            int band_height, const Job& job) {
  return PGON_DISPATCH(make_cover)(list.width, band_height, empty, job);
}

}  // namespace pgon
#endif
