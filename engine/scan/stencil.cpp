#include "engine/scan/stencil.h"

namespace pgon {

Stencil::Stencil(const DisplayList& list, Interval channels, SpanTarget& target, SpanQueue& queue,
                 const Job& job)
    : list_(list),
      channels_(channels),
      target_(target),
      queue_(queue),
      whole_(list, channels, *this, job) {}

void Stencil::scan(const Outline& outline, std::uint32_t ink) {
  const Item& item = outline.item;
  outline_ = &outline;
  once_ = paints_once(item, whole_.shader_);
  if (once_) {
    painted_words_ = {item.bounds.columns.begin / 64, item.bounds.columns.end / 64 + 1};
    painted_.assign(std::size_t(painted_words_.size()) * outline.rows.size(), 0);
  }
  textured_ = list_.pattern_of(item) != nullptr || item.kind == ItemKind::seed_fill;
  by_parity_ = textured_ && !item.shaded && target_.takes_parity();
  if (by_parity_) queue_.flush();
  whole_.scan_whole(outline, ink);
  whole_.flush();
}

void Stencil::paint(const SpanBatch& batch) {
  const Item& item = outline_->item;
  const Pattern* const pattern = list_.pattern_of(item);
  for (int span = 0; span < batch.size; ++span) {
    const auto [begin, end] = trimmed({batch.begin[span], batch.end[span]}, batch.y[span]);
    if (begin == end) continue;
    const int y = batch.y[span];
    if (!textured_ && !once_) {
      pass_on(batch, span, {y, begin, end});
      continue;
    }
    // The words include the column `end`, so every run of bits ends among them.
    const int first_word = begin / 64;
    words_.assign(end / 64 - first_word + 1, ~std::uint64_t{0});
    words_.front() <<= begin % 64;
    words_.back() &= (std::uint64_t{1} << (end % 64)) - 1;
    if (pattern != nullptr) apply_pattern(*pattern, y, first_word);
    if (item.kind == ItemKind::seed_fill) {
      apply_region(list_.details[item.detail].seed_fill.region, y, first_word);
    }
    const bool lost_some = once_ && !claim(y, first_word);
    if (textured_ || lost_some) {
      pass_on_words(batch, span, first_word);
    } else {
      pass_on(batch, span, {y, begin, end});
    }
  }
}

Interval Stencil::trimmed(Interval columns, int y) const {
  const std::uint32_t detail = outline_->item.detail;
  std::uint32_t trim = detail != kNoDetail ? list_.details[detail].trim : kNoTrim;
  for (; trim != kNoTrim && !columns.empty(); trim = list_.trims[trim].next) {
    columns = list_.trims[trim].cut(columns, y);
  }
  return columns;
}

void Stencil::apply_pattern(const Pattern& pattern, int y, int first_word) {
  const std::uint64_t* const row =
      list_.row_of(pattern.bits, y / list_.antialias % pattern.bits.rows);
  const int advance = 64 % pattern.period;
  int phase = 64 * first_word % pattern.period;
  for (std::uint64_t& word : words_) {
    const int shift = phase % 64;
    word &= row[phase / 64] >> shift | row[phase / 64 + 1] << 1 << (63 - shift);
    phase += advance;
    if (phase >= pattern.period) phase -= pattern.period;
  }
}

void Stencil::apply_region(const BitRows& region, int y, int first_word) {
  const Box& bounds = outline_->item.bounds;
  const std::uint64_t* bits =
      list_.row_of(region, y - bounds.rows.begin) + first_word - bounds.columns.begin / 64;
  for (std::uint64_t& word : words_) word &= *bits++;
}

bool Stencil::claim(int y, int first_word) {
  std::uint64_t* painted = &painted_[std::size_t(y - outline_->rows.begin) * painted_words_.size() +
                                     first_word - painted_words_.begin];
  std::uint64_t lost = 0;
  for (std::uint64_t& word : words_) {
    lost |= word & *painted;
    word &= ~*painted;
    *painted++ |= word;
  }
  return lost == 0;
}

void Stencil::pass_on_words(const SpanBatch& batch, int span, int first_word) {
  std::uint64_t before = 0;
  for (std::uint64_t& word : words_) word ^= -(std::exchange(before, word) >> 63);
  const int y = batch.y[span];
  const ParityRows parity{words_.data(), int(words_.size()), 64 * first_word, {y, y + 1}};
  if (by_parity_) return target_.paint_parity(parity, batch.ink[span], outline_->item.color);
  for_each_span(parity, [&](Span piece) { pass_on(batch, span, piece); });
}

inline void Stencil::pass_on(const SpanBatch& batch, int span, Span piece) {
  SpanBatch& out = queue_.with_room_for(1);
  const int slot = out.size++;
  out.y[slot] = piece.y;
  out.begin[slot] = piece.begin;
  out.end[slot] = piece.end;
  out.ink[slot] = batch.ink[span];
  const double skipped = piece.begin - batch.begin[span];
  for (int channel = channels_.begin; channel < channels_.end; ++channel) {
    const float step = out.step[channel][slot] = batch.step[channel][span];
    out.start[channel][slot] = float(batch.start[channel][span] + skipped * step);
  }
}

}  // namespace pgon
