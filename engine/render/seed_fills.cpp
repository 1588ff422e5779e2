#include "engine/render/seed_fills.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "engine/core/error.h"
#include "engine/paint/brush.h"
#include "engine/paint/flood.h"
#include "engine/render/band_index.h"

namespace pgon {
namespace {

// The picture so far. A band is drawn when a flood comes to it, and is kept, if there is room, so
// that for the next fill only the items since then need drawing.
class PictureSoFar {
 public:
  PictureSoFar(const DisplayList& list, bool keep_bands, Job& job)
      : list_(list),
        job_(job),
        index_(list, keep_bands ? kThinBands : int{sizeof(Pixel)}, {}, job),
        fills_(plan().bands()) {
    const std::int64_t band_bytes =
        std::int64_t{list.width} * plan().band_height * (list.translucent ? 20 : 4) +
        std::int64_t{sizeof(Slot)};
    const std::int64_t slots = keep_bands ? kKeptBytes / band_bytes : 1;
    slots_.resize(std::clamp<std::int64_t>(slots, 1, plan().bands()));
  }

  const BandPlan& plan() const { return index_.plan(); }

  // With the items before `end`.
  Band draw(int band, std::uint32_t end) {
    std::unique_ptr<Slot>& slot = slots_[band % slots_.size()];
    if (!slot) slot = std::make_unique<Slot>(list_, make_painter(), job_);
    const Interval rows = plan().rows_of(band);
    if (slot->band != band) {
      slot->band = band;
      slot->drawn = 0;
      slot->painter->begin(rows.begin, rows);
    }
    const auto since = [&](std::span<const std::uint32_t> items) {
      return std::span(std::ranges::lower_bound(items, slot->drawn),
                       std::ranges::lower_bound(items, end));
    };
    pending_.clear();
    std::ranges::merge(since(index_.find_items(band, scratch_)), since(fills_[band]),
                       std::back_inserter(pending_));
    index_.for_each_of(pending_, band, rows, scratch_, job_,
                       [&](std::uint32_t /*item*/, const Outline& outline) {
                         slot->scanner.scan(outline, outline.item.pixel);
                       });
    slot->drawn = end;
    slot->scanner.flush();
    slot->painter->finish();
    const BandPlane<Pixel>& pixels = slot->painter->pixels();
    return {band, rows, list_.width, pixels.stride(), pixels.row(0)};
  }

  // The index was made while the fills covered nothing.
  void add_fill(std::uint32_t item) {
    const Interval rows = list_.items[item].bounds.rows;
    const int height = plan().band_height;
    for (int band = rows.begin / height; band * height < rows.end; ++band) {
      fills_[band].push_back(item);
    }
  }

 private:
  static constexpr int kThinBands = 16;  // bytes for each pixel, as BandIndex takes them
  static constexpr std::int64_t kKeptBytes = 96 << 20;

  struct Slot : Brush {
    using Brush::Brush;

    int band = -1;
    std::uint32_t drawn = 0;  // the items before this one
  };

  std::unique_ptr<Painter> make_painter() const {
    const int rows = plan().band_height;
    if (list_.translucent) return make_blending_painter(list_, rows, job_);
    return make_opaque_painter(list_, {false, true, to_pixel(list_.background)}, rows, job_);
  }

  const DisplayList& list_;
  Job& job_;
  BandIndex index_;
  std::vector<std::vector<std::uint32_t>> fills_;  // those in each band
  std::vector<std::unique_ptr<Slot>> slots_;
  BandIndex::Scratch scratch_;
  std::vector<std::uint32_t> pending_;
};

void grow(DisplayList& list, std::uint32_t index, PictureSoFar& picture, Flood& flood, Job& job) {
  Item& item = list.items[index];
  SeedFill& fill = list.details[item.detail].seed_fill;
  const FixedPoint seed = list.vertices[list.corners[item.first_corner].vertex()];
  const int x = int(floor_pixel(seed.x));
  const int y = int(floor_pixel(seed.y));
  if (x < 0 || x >= list.width || y < 0 || y >= list.height) return;
  std::optional<Pixel> color = fill.boundary;
  const Box bounds = flood.spread(x, y, fill.connectivity, [&](int row) {
    job.check();
    const Band band = picture.draw(row / picture.plan().band_height, index);
    if (!color) color = band.row(y)[x];
    for (int i = band.rows.begin; i < band.rows.end; ++i) {
      flood.open_row(i, band.row(i).data(), *color, fill.boundary.has_value());
    }
    return band.rows;
  });
  fill.region = flood.store(bounds, list.bits);
  item.bounds = bounds;
  picture.add_fill(index);
}

}  // namespace

void grow_seed_fills(DisplayList& list, Job& job) {
  if (list.details.empty()) return;
  const auto fills = std::ranges::count(list.items, ItemKind::seed_fill, &Item::kind);
  if (fills == 0) return;
  // At two bits each, this many samples take the memory of the largest canvas.
  if (std::int64_t{list.width} * list.height / 16 > job.limits().pixels) {
    fail(Fault::over_limit,
         "a seed fill works on all {} x {} samples, over 16 times the limit of {} pixels "
         "(--max-pixels); lower antialias",
         list.width, list.height, job.limits().pixels);
  }
  PictureSoFar picture(list, fills > 1, job);
  Flood flood(list.width, list.height, job);
  for (std::uint32_t index = 0; index < list.items.size(); ++index) {
    if (list.items[index].kind == ItemKind::seed_fill) grow(list, index, picture, flood, job);
  }
}

}  // namespace pgon
