#include "engine/render/band_index.h"

#include <algorithm>
#include <mutex>

#include "engine/core/chunks.h"
#include "engine/scene/hull.h"

namespace pgon {
namespace {

constexpr int kBandBytes = 768 << 10;
// Below this much work, waking another thread costs more than it saves.
constexpr std::int64_t kSmallScene = 200'000;

std::int64_t outline_work(const DisplayList& list) {
  return 16 * std::ssize(list.corners);
}

int band_height(const DisplayList& list, int bytes_per_pixel) {
  int rows = std::clamp(kBandBytes / bytes_per_pixel / list.width, 8, kMaxSweepRows);
  // A heavy scene needs bands enough to share out, and tall enough to repay setting up its edges.
  if (outline_work(list) > kSmallScene) rows = std::clamp(rows, 24, std::max(24, list.height / 8));
  // A band holds whole blocks of samples.
  rows = std::max(rows / list.antialias, 1) * list.antialias;
  return std::min(rows, list.height);
}

}  // namespace

BandIndex::BandIndex(const DisplayList& list, int bytes_per_pixel, std::vector<std::uint32_t> order,
                     const Job& job)
    : list_(list),
      plan_{list.width, list.height, band_height(list, bytes_per_pixel)},
      per_row_(ceil_div<std::int64_t>(std::int64_t{1} << 32, plan_.band_height)),
      order_(std::move(order)) {
  const std::size_t count = order_.empty() ? list.items.size() : order_.size();
  job.reserve(std::int64_t(count * 16 + list.corners.size()));
  Buffer<Interval> reach(count);
  std::mutex mutex;
  std::vector<std::uint32_t> long_items;
  for_each_chunk(job, count, [&](Range positions) {
    const Survey part = survey(positions, reach);
    const std::scoped_lock lock(mutex);
    bounds_area_ += part.area;
    bounds_height_ += part.height;
    long_items.insert(long_items.end(), part.long_items.begin(), part.long_items.end());
  });
  for (const std::uint32_t index : long_items) {
    runs_.emplace(index, index_runs(list.items[index], job));
  }
  items_ = Bins({0, plan_.bands()}, reach);
}

inline Interval BandIndex::bands_of(Interval rows) const {
  return {int(rows.begin * per_row_ >> 32), int((rows.end - 1) * per_row_ >> 32) + 1};
}

BandIndex::Survey BandIndex::survey(Range positions, std::span<Interval> reach) const {
  Survey found;
  for (std::uint32_t position = positions.first; position < positions.end(); ++position) {
    const std::uint32_t index = order_.empty() ? position : order_[position];
    const Item& item = list_.items[index];
    reach[position] = item.bounds.empty() ? Interval{0, 0} : bands_of(item.bounds.rows);
    if (item.bounds.empty()) continue;
    if (!is_line(item.kind)) {
      found.height += item.bounds.rows.size();
      found.area += std::int64_t{item.bounds.columns.size()} * item.bounds.rows.size();
    }
    if (has_runs(item)) found.long_items.push_back(index);
  }
  return found;
}

Bins BandIndex::index_runs(const Item& item, const Job& job) const {
  const std::span<const Corner> corners = list_.corners_of(item);
  const Fixed margin = list_.margin_of(item.kind);
  Buffer<Interval> reach(ceil_div<std::size_t>(corners.size() - 1, Outline::kRun));
  const auto reach_of = [&](std::size_t first) __attribute__((always_inline)) {
    const auto run =
        corners.subspan(first, std::min<std::size_t>(Outline::kRun + 1, corners.size() - first));
    const auto [low, high] = Hull(list_.vertices.data(), run).extent();
    const Interval rows = intersect(
        {list_.sampling.first_row(low.y - margin), list_.sampling.first_row(high.y + margin)},
        item.bounds.rows);
    return rows.empty() ? Interval{0, 0} : bands_of(rows);
  };
  for_each_chunk(job, corners.size() - 1, [&](Range edges) {
    static_assert(kChunk % Outline::kRun == 0);
    for (std::size_t first = edges.first; first < edges.end(); first += Outline::kRun) {
      reach[first / Outline::kRun] = reach_of(first);
    }
  });
  return {bands_of(item.bounds.rows), reach};
}

std::span<const std::uint32_t> BandIndex::find_items(int band, Scratch& scratch) const {
  const std::span<const std::uint32_t> positions = items_.find(band, scratch.items);
  if (order_.empty()) return positions;
  // The positions may be in the scratch already, in which case it keeps its size.
  scratch.items.resize(positions.size());
  std::ranges::transform(positions, scratch.items.begin(),
                         [this](std::uint32_t position) { return order_[position]; });
  return scratch.items;
}

void BandIndex::for_each_band(Job& job, const ThreadPool::Task& task) const {
  const auto timed = [&](int band, int slot) {
    const Job::Timer timer(job, Stage::raster);
    task(band, slot);
  };
  const std::int64_t work = std::int64_t{plan_.width} * plan_.height + outline_work(list_);
  if (work > kSmallScene) return job.parallel_for(plan_.bands(), timed);
  for (int band = 0; band < plan_.bands(); ++band) timed(band, 0);
}

}  // namespace pgon
