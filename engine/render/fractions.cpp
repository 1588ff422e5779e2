#include "engine/render/fractions.h"

#include <array>
#include <numeric>

#include "engine/render/render.h"

namespace pgon {
namespace {

constexpr int kSide = kMaxAntialias;

class BlockSums final : public Sink {
 public:
  explicit BlockSums(Buffer<std::int32_t>& sums) : sums_(sums) {}

  void begin(const BandPlan& /*plan*/, int /*slots*/) override {}

  void take(const Band& band, int /*slot*/) override {
    std::int32_t* sum = &sums_[std::size_t(band.rows.begin / kSide) * (band.width / kSide)];
    for (int top = band.rows.begin; top < band.rows.end; top += kSide) {
      for (int left = 0; left < band.width; left += kSide) {
        *sum++ = sum_block(&band.row(top)[left], band.stride);
      }
    }
  }

 private:
  static std::int32_t sum_block(const Pixel* labels, std::ptrdiff_t stride) {
    std::array<std::uint32_t, kSide> columns{};
    for (int y = 0; y < kSide; ++y, labels += stride) {
#pragma GCC unroll 16
      for (int x = 0; x < kSide; ++x) columns[x] += labels[x];
    }
    return std::int32_t(std::reduce(columns.begin(), columns.end()));
  }

  Buffer<std::int32_t>& sums_;
};

}  // namespace

Buffer<std::int32_t> count_covered_samples(const DisplayList& list, Job& job) {
  const std::size_t pixels = std::size_t(list.width / kSide) * (list.height / kSide);
  job.reserve(std::int64_t((pixels + list.items.size()) * sizeof(std::int32_t)));
  Buffer<std::int32_t> counts(pixels);
  const std::vector<std::uint32_t> ones(list.items.size(), 1);
  BlockSums sums(counts);
  render_labels(list, {ones, 0}, sums, job);
  return counts;
}

}  // namespace pgon
