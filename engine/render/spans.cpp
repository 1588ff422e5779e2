#include "engine/render/spans.h"

#include <atomic>
#include <numeric>

#include "engine/render/shape_scan.h"

namespace pgon {
namespace {

class SpanCollector final : public SpanSink {
 public:
  explicit SpanCollector(Job& job) : job_(job) {}

  void begin(const BandPlan& plan, int /*slots*/) override { bands_.resize(plan.bands()); }

  void take(std::span<const ShapeSpan> spans, int band, int /*slot*/) override {
    constexpr std::int64_t kShortestText = sizeof "[0,0,1]";
    job_.limits().check_reply((total_ += std::ssize(spans)) * kShortestText);
    job_.reserve(std::int64_t(spans.size() * (sizeof(ShapeSpan) + sizeof(Span))));
    bands_[band].emplace_back(spans.begin(), spans.end());
  }

  // A counting sort by shape, which keeps each shape's spans in order.
  SceneSpans by_shape(std::uint32_t shapes) const {
    const Job::Timer timer(job_, Stage::raster);
    SceneSpans sorted{Buffer<Span>(total_), std::vector<std::size_t>(shapes + 2)};
    for_each([&](const ShapeSpan& found) { ++sorted.starts[found.shape + 2]; });
    std::partial_sum(sorted.starts.begin(), sorted.starts.end(), sorted.starts.begin());
    for_each([&](const ShapeSpan& found) {
      sorted.spans[sorted.starts[found.shape + 1]++] = found.span;
    });
    sorted.starts.pop_back();
    return sorted;
  }

 private:
  template <class Visit>
  void for_each(Visit visit) const {
    for (const auto& band : bands_) {
      for (const std::vector<ShapeSpan>& piece : band) {
        for (const ShapeSpan& found : piece) visit(found);
      }
    }
  }

  Job& job_;
  std::vector<std::vector<std::vector<ShapeSpan>>> bands_;
  std::atomic<std::int64_t> total_ = 0;
};

}  // namespace

SceneSpans find_spans(const DisplayList& list, bool visible, Job& job) {
  SpanCollector collector(job);
  (visible ? scan_visible_shapes : scan_shapes)(list, collector, job);
  return collector.by_shape(list.shape_count);
}

}  // namespace pgon
