#include "engine/judge/item_boxes.h"

#include <algorithm>
#include <bit>

namespace pgon {
namespace {

constexpr int kBinSize = 16;
constexpr int kBeyond = 4 * kMaxCoordinate;

}  // namespace

ItemBoxes::ItemBoxes(const Probe& probe, const Job& job)
    : bins_(ceil_div(probe.list().height, kBinSize)) {
  const std::size_t count = probe.list().items.size();
  job.reserve(std::int64_t(count * 3 * sizeof(Box)));
  boxes_.resize(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    const auto [low, high] = probe.extent(i);
    boxes_[i] = {{int(floor_pixel(low.x)), int(floor_pixel(high.x)) + 1},
                 {int(floor_pixel(low.y)), int(floor_pixel(high.y)) + 1}};
  }
  by_axis_ = {bin_by(&Box::rows), bin_by(&Box::columns)};
}

Bins ItemBoxes::bin_by(Interval Box::* axis) const {
  const auto bin_of = [this](int at) { return std::clamp(at / kBinSize, 0, bins_ - 1); };
  Buffer<Interval> reach(boxes_.size());
  std::ranges::transform(boxes_, reach.begin(), [&](const Box& box) {
    const Interval own = box.*axis;
    return own.empty() ? Interval{0, 0} : Interval{bin_of(own.begin), bin_of(own.end - 1) + 1};
  });
  return {{0, bins_}, reach};
}

std::vector<std::uint32_t> ItemBoxes::find(bool transposed,
                                           const std::function<bool(Interval)>& wanted) const {
  std::vector<std::uint64_t> found(boxes_.size() / 64 + 1);
  Buffer<std::uint32_t> scratch;
  for (int bin = 0; bin < bins_; ++bin) {
    if (!wanted({bin == 0 ? -kBeyond : bin * kBinSize,
                 bin == bins_ - 1 ? kBeyond : (bin + 1) * kBinSize})) {
      continue;
    }
    for (const std::uint32_t item : by_axis_[transposed ? 1 : 0].find(bin, scratch)) {
      found[item / 64] |= std::uint64_t{1} << item % 64;
    }
  }
  std::vector<std::uint32_t> items;
  for (std::uint32_t word = 0; word < found.size(); ++word) {
    for (std::uint64_t bits = found[word]; bits != 0; bits &= bits - 1) {
      items.push_back(64 * word + std::countr_zero(bits));
    }
  }
  return items;
}

}  // namespace pgon
