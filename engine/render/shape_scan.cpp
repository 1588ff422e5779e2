#include "engine/render/shape_scan.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "engine/render/band_index.h"
#include "engine/render/render.h"
#include "engine/scan/scanner.h"

namespace pgon {
namespace {

// Gathers one band's spans, whose ink is their shape, and passes them on in pieces.
class SpanGatherer final : public SpanTarget {
 public:
  SpanGatherer(const DisplayList& list, SpanSink& sink, int slot, const Job& job)
      : sink_(sink), job_(job), slot_(slot), scanner_(list, {}, *this, job) {}

  void scan(const BandIndex& index, int band) {
    band_ = band;
    index.for_each_item(band, index.plan().rows_of(band), scratch_, job_,
                        [&](std::uint32_t /*item*/, const Outline& outline) {
                          scanner_.scan(outline, outline.item.shape);
                        });
    scanner_.flush();
    end_shape();
    pass_on();
    sink_.end_band(band, slot_);
  }

  void paint(const SpanBatch& batch) override {
    for (int i = 0; i < batch.size; ++i) {
      if (batch.begin[i] == batch.end[i]) continue;
      const ShapeSpan next{batch.ink[i], {batch.y[i], batch.begin[i], batch.end[i]}};
      if (first_ < spans_.size()) follow(spans_.back(), next);
      spans_.push_back(next);
    }
    // Many overlapping items of one shape must not pile up.
    if (spans_.size() - first_ > 2 * united_ + kPiece) unite();
  }

 private:
  static constexpr std::size_t kPiece = 1 << 14;

  void follow(const ShapeSpan& last, const ShapeSpan& next) {
    if (last.shape == next.shape) {
      maximal_ &= last.span.y < next.span.y ||
                  (last.span.y == next.span.y && last.span.end < next.span.begin);
      return;
    }
    end_shape();
    if (spans_.size() > kPiece) pass_on();
  }

  // Sorts and merges the spans of a shape that has several items.
  void unite() {
    if (!maximal_) {
      std::sort(spans_.begin() + std::ptrdiff_t(first_), spans_.end());
      std::size_t last = first_;
      for (std::size_t i = first_ + 1; i < spans_.size(); ++i) {
        Span& open = spans_[last].span;
        if (spans_[i].span.y == open.y && spans_[i].span.begin <= open.end) {
          open.end = std::max(open.end, spans_[i].span.end);
        } else {
          spans_[++last] = spans_[i];
        }
      }
      spans_.resize(last + 1);
    }
    maximal_ = true;
    united_ = spans_.size() - first_;
  }

  void end_shape() {
    unite();
    first_ = spans_.size();
    united_ = 0;
  }

  void pass_on() {
    sink_.take(spans_, band_, slot_);
    spans_.clear();
    first_ = 0;
  }

  SpanSink& sink_;
  const Job& job_;
  int slot_;
  int band_ = 0;
  Buffer<ShapeSpan> spans_;
  std::size_t first_ = 0;   // the current shape's first span
  std::size_t united_ = 0;  // how many it had when they were last united
  bool maximal_ = true;     // whether its spans are sorted and apart
  BandIndex::Scratch scratch_;
  Scanner scanner_;
};

constexpr std::uint32_t kNoShape = ~0U;

// Reads bands of shape labels as runs.
class RunFinder final : public Sink {
 public:
  explicit RunFinder(SpanSink& sink) : sink_(sink) {}

  void begin(const BandPlan& plan, int slots) override { sink_.begin(plan, slots); }

  void take(const Band& band, int slot) override {
    Buffer<int> ends(band.width + 1);
    Buffer<ShapeSpan> spans;
    for (int y = band.rows.begin; y < band.rows.end; ++y) {
      const std::span<const Pixel> labels = band.row(y);
      int runs = 0;
      for (int x = 1; x < band.width; ++x) {
        ends[runs] = x;
        runs += labels[x] != labels[x - 1] ? 1 : 0;
      }
      ends[runs++] = band.width;
      for (int run = 0, begin = 0; run < runs; begin = ends[run++]) {
        if (labels[begin] != kNoShape) spans.push_back({labels[begin], {y, begin, ends[run]}});
      }
    }
    sink_.take(spans, band.index, slot);
    sink_.end_band(band.index, slot);
  }

 private:
  SpanSink& sink_;
};

}  // namespace

void scan_shapes(const DisplayList& list, SpanSink& sink, Job& job) {
  const BandIndex index(list, 4, {}, job);
  sink.begin(index.plan(), job.threads());
  std::vector<std::unique_ptr<SpanGatherer>> gatherers(job.threads());
  index.for_each_band(job, [&](int band, int slot) {
    if (!gatherers[slot]) gatherers[slot] = std::make_unique<SpanGatherer>(list, sink, slot, job);
    gatherers[slot]->scan(index, band);
  });
}

void scan_visible_shapes(const DisplayList& list, SpanSink& sink, Job& job) {
  Buffer<std::uint32_t> shapes(list.items.size());
  std::ranges::transform(list.items, shapes.begin(), &Item::shape);
  RunFinder finder(sink);
  render_labels(list, {shapes, kNoShape}, finder, job);
}

}  // namespace pgon
