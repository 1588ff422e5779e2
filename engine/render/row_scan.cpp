#include "engine/render/row_scan.h"

#include <cmath>
#include <vector>

#include "engine/scan/scanner.h"

namespace pgon {

class RowScan::Target final : public SpanTarget {
 public:
  Target(const DisplayList& list, const Job& job)
      : list_(list), scanner_(list, {depth, kChannels}, *this, job) {}

  std::span<const ScannedRun> scan(const Item& item, int y) {
    item_ = &item;
    runs_.clear();
    scanner_.scan({list_, item, {y, y + 1}}, 0);
    scanner_.flush();
    return runs_;
  }

  void paint(const SpanBatch& batch) override {
    for (int span = 0; span < batch.size; ++span) {
      const Interval columns{batch.begin[span], batch.end[span]};
      if (columns.empty()) continue;
      runs_.push_back({columns, varying(batch, span, 0), varying(batch, span, columns.size())});
    }
  }

 private:
  // What does not vary is taken from the item, since the scanner's floats would blur it.
  Varying varying(const SpanBatch& batch, int span, int steps) const {
    const auto value = [&](Channel channel) {
      return batch.start[channel][span] + double(steps) * batch.step[channel][span];
    };
    const double z = item_->sloped ? std::lerp(list_.z_min, list_.z_max, value(depth) + 0.5)
                                   : list_.depth_of(list_.corners_of(*item_)[0].vertex());
    Varying found(item_->color, 1, z);
    if (!item_->shaded) return found;
    found.r = value(red) / 255;
    found.g = value(green) / 255;
    found.b = value(blue) / 255;
    found.a = value(alpha);
    found.inverse_w = value(weight);
    return found;
  }

  const DisplayList& list_;
  const Item* item_ = nullptr;
  std::vector<ScannedRun> runs_;
  Scanner scanner_;
};

RowScan::RowScan(const DisplayList& list, const Job& job) : list_(list), job_(job) {}

RowScan::~RowScan() = default;

std::span<const ScannedRun> RowScan::runs_of(const Item& item, int y) {
  if (item.bounds.empty() || !item.bounds.rows.contains(y)) return {};
  if (!target_) target_ = std::make_unique<Target>(list_, job_);
  return target_->scan(item, y);
}

}  // namespace pgon
