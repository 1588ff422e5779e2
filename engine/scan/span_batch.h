#pragma once

#include <array>
#include <cstdint>

#include "engine/scan/edge.h"
#include "engine/scan/stamp.h"
#include "engine/scan/varyings.h"

namespace pgon {

// Spans on their way to be painted, in drawing order; some may be empty. One batch holds spans of
// many items, so that neither scanning nor painting branches on how tall each one is.
//
// In pixel i of span s a channel has the value start[channel][s] + i * step[channel][s], in
// exactly these two float operations, so every vector width gives the same picture.
struct SpanBatch {
  static constexpr int kCapacity = 2 * kMaxSweepRows;
  // Vector stores may run this far past the last span.
  static constexpr int kSlack = 16;

  template <class T>
  using Column = std::array<T, kCapacity + kSlack>;

  int size = 0;
  Column<std::int32_t> y, begin, end;
  Column<std::uint32_t> ink;  // a pixel or a label
  std::array<Column<float>, kChannels> start, step;
};

// Rows of bits that say which pixels a shape covers. A word is stored XORed with the top bit of
// the word before it, so a crossing changes one word: all bits from its column up.
struct ParityRows {
  std::uint64_t* words;  // the reader leaves them zero
  int words_per_row;
  int first_column;  // a multiple of the target's `parity_alignment`
  Interval rows;
};

// A band in which painting a pixel is just storing the ink.
struct InkPlane {
  std::uint32_t* pixels = nullptr;  // the row after the last is spare
  int stride = 0;
  Interval rows{};
};

// Whatever takes the scanner's output.
class SpanTarget {
 public:
  virtual ~SpanTarget() = default;
  virtual void paint(const SpanBatch& batch) = 0;

  // Whether it can paint an item's one ink or colour straight from its bits, sparing the spans.
  virtual bool takes_parity() const { return false; }
  virtual int parity_alignment() const { return 16; }
  virtual void paint_parity(const ParityRows& /*parity*/, std::uint32_t /*ink*/,
                            const Color& /*color*/) {}

  // Where thin lines may be plotted pixel by pixel, if anywhere.
  virtual InkPlane ink_plane() const { return {}; }

  // Whether it can paint small triangles whole.
  virtual bool takes_stamps() const { return false; }
  virtual void paint_stamps(const StampBatch& /*batch*/, Interval /*stamps*/) {}
};

// Fills a batch, and passes it on whenever it is full.
class SpanQueue {
 public:
  SpanQueue(SpanTarget& target, Interval channels) : target_(target), channels_(channels) {}

  SpanBatch& with_room_for(int spans) {
    if (batch_.size + spans > SpanBatch::kCapacity) flush();
    return batch_;
  }

  void push(Span span, std::uint32_t ink, const Varyings& start, const Varyings& step = {}) {
    SpanBatch& batch = with_room_for(1);
    const int slot = batch.size++;
    batch.y[slot] = span.y;
    batch.begin[slot] = span.begin;
    batch.end[slot] = span.end;
    batch.ink[slot] = ink;
    for (int channel = channels_.begin; channel < channels_.end; ++channel) {
      batch.start[channel][slot] = float(start[channel]);
      batch.step[channel][slot] = float(step[channel]);
    }
  }

  // `push`, cutting the span wherever its weight falls too far.
  void push_ramp(Span span, std::uint32_t ink, Varyings start, const Varyings& step) {
    while (start[weight] + (span.end - span.begin - 1) * step[weight] <
           start[weight] / kMaxWeightFall) {
      const int half = (span.end - span.begin) / 2;
      if (half == 0) break;
      push({span.y, span.begin, span.begin + half}, ink, start, step);
      span.begin += half;
      for (int channel = 0; channel < kChannels; ++channel) start[channel] += half * step[channel];
    }
    push(span, ink, start, step);
  }

  // Gives the spans from `first` on, which were written straight into the batch, these values.
  void set_constant(int first, const Varyings& values) {
    for (int channel = channels_.begin; channel < channels_.end; ++channel) {
      std::fill_n(&batch_.start[channel][first], batch_.size - first, float(values[channel]));
      std::fill_n(&batch_.step[channel][first], batch_.size - first, 0);
    }
  }

  void flush() {
    if (batch_.size > 0) target_.paint(batch_);
    batch_.size = 0;
  }

 private:
  SpanTarget& target_;
  Interval channels_;
  SpanBatch batch_;
};

}  // namespace pgon
