#include "engine/render/coverage.h"

#include <algorithm>
#include <mutex>

#include "engine/render/shape_scan.h"

namespace pgon {
namespace {

void add_span(ShapeCoverage& shape, Span span) {
  const Box own{{span.begin, span.end}, {span.y, span.y + 1}};
  shape.bounds = shape.pixels == 0 ? own : hull(shape.bounds, own);
  shape.pixels += span.end - span.begin;
}

// Counts the shapes over each pixel: a span adds 1 at its beginning and -1 at its end, and a sum
// along the row gives the counts, so long spans cost no more than short ones.
class DepthCounter final : public SpanSink {
 public:
  DepthCounter(Coverage& coverage, bool keep_grid) : coverage_(coverage), keep_grid_(keep_grid) {}

  void begin(const BandPlan& plan, int slots) override {
    plan_ = plan;
    changes_.resize(slots);
  }

  void take(std::span<const ShapeSpan> spans, int band, int slot) override {
    std::vector<std::int32_t>& changes = changes_[slot];
    changes.resize(stride() * plan_.band_height);
    const int top = plan_.rows_of(band).begin;
    for (const auto& [shape, span] : spans) {
      ++changes[(span.y - top) * stride() + span.begin];
      --changes[(span.y - top) * stride() + span.end];
    }
    const std::scoped_lock lock(mutex_);
    for (const auto& [shape, span] : spans) add_span(coverage_.shapes[shape], span);
  }

  void end_band(int band, int slot) override {
    const Interval rows = plan_.rows_of(band);
    const int width = plan_.width;
    std::int64_t covered = 0;
    std::int64_t overlapped = 0;
    for (int y = rows.begin; y < rows.end; ++y) {
      std::int32_t* const row = &changes_[slot][(y - rows.begin) * stride()];
      std::int32_t count = 0;
      for (int x = 0; x < width; ++x) {
        row[x] = count += row[x];
        covered += count > 0 ? 1 : 0;
        overlapped += count > 1 ? 1 : 0;
      }
      if (keep_grid_) std::copy_n(row, width, &coverage_.grid[std::size_t(y) * width]);
      std::fill_n(row, stride(), 0);
    }
    const std::scoped_lock lock(mutex_);
    coverage_.covered += covered;
    coverage_.overlapped += overlapped;
  }

 private:
  std::size_t stride() const { return plan_.width + 1; }

  Coverage& coverage_;
  bool keep_grid_;
  BandPlan plan_{};
  std::vector<std::vector<std::int32_t>> changes_;  // a band for each slot
  std::mutex mutex_;
};

class VisibleCounter final : public SpanSink {
 public:
  VisibleCounter(Coverage& coverage, bool keep_grid) : coverage_(coverage), keep_grid_(keep_grid) {}

  void begin(const BandPlan& plan, int /*slots*/) override { width_ = plan.width; }

  void take(std::span<const ShapeSpan> spans, int /*band*/, int /*slot*/) override {
    if (keep_grid_) {
      for (const auto& [shape, span] : spans) {
        std::fill_n(&coverage_.grid[span.y * width_ + span.begin], span.end - span.begin, shape);
      }
    }
    const std::scoped_lock lock(mutex_);
    for (const auto& [shape, span] : spans)
      coverage_.shapes[shape].visible += span.end - span.begin;
  }

 private:
  Coverage& coverage_;
  bool keep_grid_;
  std::size_t width_ = 0;
  std::mutex mutex_;
};

}  // namespace

Coverage measure_coverage(const DisplayList& list, CoverageGrid grid, Job& job) {
  const std::size_t cells = grid == CoverageGrid::none ? 0 : std::size_t(list.width) * list.height;
  job.reserve(
      std::int64_t(cells * sizeof(std::int32_t) + list.shape_count * sizeof(ShapeCoverage)));
  Coverage coverage{.shapes = std::vector<ShapeCoverage>(list.shape_count),
                    .grid = Buffer<std::int32_t>(cells, -1)};
  DepthCounter depths(coverage, grid == CoverageGrid::counts);
  scan_shapes(list, depths, job);
  VisibleCounter visible(coverage, grid == CoverageGrid::ids);
  scan_visible_shapes(list, visible, job);
  return coverage;
}

}  // namespace pgon
