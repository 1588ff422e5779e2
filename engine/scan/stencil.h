#pragma once

#include <cstdint>
#include <vector>

#include "engine/scan/scanner.h"

namespace pgon {

// Scans an item whole, and lets through only the pixels that its masks allow: its trims, its
// pattern, the region of a seed fill, and for a line those that it has not painted yet.
class Stencil final : public SpanTarget {
 public:
  static bool masks(const Outline& outline, const Shader& shader) {
    return outline.item.detail != kNoDetail || paints_once(outline.item, shader);
  }

  // What passes goes to `queue`, which feeds `target`.
  Stencil(const DisplayList& list, Interval channels, SpanTarget& target, SpanQueue& queue,
          const Job& job);

  void scan(const Outline& outline, std::uint32_t ink);

  void paint(const SpanBatch& batch) override;

 private:
  // Whether a line's second coat would show. Under a depth test, it shows only if it is nearer.
  static bool paints_once(const Item& item, const Shader& shader) {
    const bool one_stroke = item.corner_count <= 2 && !item.curved;
    if (item.kind != ItemKind::line || one_stroke || !shader.has_color()) return false;
    return item.translucent || (item.shaded && !shader.channels().contains(depth));
  }

  Interval trimmed(Interval columns, int y) const;
  void apply_pattern(const Pattern& pattern, int y, int first_word);
  void apply_region(const BitRows& region, int y, int first_word);
  // False if some of the pixels had been painted.
  bool claim(int y, int first_word);
  void pass_on_words(const SpanBatch& batch, int span, int first_word);
  void pass_on(const SpanBatch& batch, int span, Span piece);

  const DisplayList& list_;
  Interval channels_;
  SpanTarget& target_;
  SpanQueue& queue_;
  Scanner whole_;

  const Outline* outline_ = nullptr;
  bool once_ = false;
  bool textured_ = false;  // by a pattern or a region
  bool by_parity_ = false;
  std::vector<std::uint64_t> words_;    // the bits of the span at hand
  std::vector<std::uint64_t> painted_;  // under `once_`, for the outline's rows and columns
  Interval painted_words_{};
};

}  // namespace pgon
