#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "engine/core/job.h"
#include "engine/core/range.h"
#include "engine/render/sink.h"
#include "engine/scan/bins.h"
#include "engine/scan/outline.h"
#include "engine/scene/prefetch.h"

namespace pgon {

// Cuts a list's canvas into bands, and knows which items and edges reach each one.
class BandIndex {
 public:
  // A band takes `bytes_per_pixel` of scratch, which should stay in cache. `order` lists the
  // items as they are to be drawn; if it is empty they are in scene order.
  BandIndex(const DisplayList& list, int bytes_per_pixel, std::vector<std::uint32_t> order,
            const Job& job);

  const BandPlan& plan() const { return plan_; }

  // The summed area and height of the items' bounds, in samples. Lines do not count.
  std::int64_t bounds_area() const { return bounds_area_; }
  std::int64_t bounds_height() const { return bounds_height_; }

  // Calls `task(band, slot)` for each band, on several threads unless the scene is small.
  void for_each_band(Job& job, const ThreadPool::Task& task) const;

  // One for each thread.
  struct Scratch {
    Buffer<std::uint32_t> items, runs;
  };

  // Calls `visit(item index, outline)`, in drawing order, for the items in `rows` of `band`.
  template <class Visit>
  void for_each_item(int band, Interval rows, Scratch& scratch, const Job& job,
                     Visit&& visit) const {
    for_each_of(find_items(band, scratch), band, rows, scratch, job, visit);
  }

  // The items in a band, in drawing order. The result may live in `scratch`.
  std::span<const std::uint32_t> find_items(int band, Scratch& scratch) const;

  // `for_each_item`, for some of those.
  template <class Visit>
  void for_each_of(std::span<const std::uint32_t> found, int band, Interval rows, Scratch& scratch,
                   const Job& job, Visit&& visit) const {
    std::int64_t work = 0;
    for (std::size_t i = 0; i < found.size(); ++i) {
      prefetch_ahead(list_, found, i);
      const Item& item = list_.items[found[i]];
      Outline outline{list_, item, intersect(item.bounds.rows, rows)};
      if (outline.rows.empty()) continue;
      std::span<const std::uint32_t> runs;
      if (has_runs(item)) {
        runs = runs_.at(found[i]).find(band, scratch.runs);
        outline.runs = &runs;
      }
      visit(found[i], outline);
      work += std::int64_t{outline.rows.size()} * (item.bounds.columns.size() + item.corner_count);
      if (work > kWorkPerCheck) {
        job.check();
        work = 0;
      }
    }
  }

 private:
  static constexpr std::int64_t kWorkPerCheck = 1 << 20;

  // Walking a short outline whole in each band is cheaper than indexing it.
  bool has_runs(const Item& item) const {
    return item.corner_count > 128 && item.bounds.rows.size() > 2 * plan_.band_height;
  }

  // Of some items.
  struct Survey {
    std::int64_t area = 0, height = 0;
    std::vector<std::uint32_t> long_items;  // those that have runs
  };

  Interval bands_of(Interval rows) const;
  // Also sets the bands that the items at these positions reach.
  Survey survey(Range positions, std::span<Interval> reach) const;
  Bins index_runs(const Item& item, const Job& job) const;

  const DisplayList& list_;
  BandPlan plan_;
  std::uint64_t per_row_;  // bands in one row, times 2^32 and rounded up
  std::vector<std::uint32_t> order_;
  std::int64_t bounds_area_ = 0;
  std::int64_t bounds_height_ = 0;
  Bins items_;                                    // positions in the drawing order
  std::unordered_map<std::uint32_t, Bins> runs_;  // by item, for those that have runs
};

}  // namespace pgon
