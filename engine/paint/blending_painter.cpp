#include <bit>
#include <utility>

#include "engine/core/vector_target.h"
#include "engine/paint/painter.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/paint/blending_painter.cpp"
#include <hwy/foreach_target.h>

#include "engine/paint/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE {
namespace {

// Keeps premultiplied floats and rounds once, so the error does not grow with each layer.
class BlendingPainter final : public Painter {
 public:
  BlendingPainter(const DisplayList& list, int band_height, const Job& job)
      : list_(list), pixels_(list.width, band_height, job) {
    for (BandPlane<float>& plane : planes_) plane = BandPlane<float>(list.width, band_height, job);
  }

  Interval channels() const override { return {red, kChannels}; }

  void begin(int /*top*/, Interval rows) override {
    rows_ = rows;
    const Colors background = premultiplied(list_.background);
    const std::ptrdiff_t count = pixels_.stride() * rows.size();
    for (std::ptrdiff_t offset = 0; offset < count; offset += kLanes) store(background, offset);
  }

  void paint(const SpanBatch& batch) override {
    for (int span = 0; span < batch.size; ++span) {
      const std::ptrdiff_t first =
          (batch.y[span] - rows_.begin) * pixels_.stride() + batch.begin[span];
      const std::ptrdiff_t end = first + batch.end[span] - batch.begin[span];
      const Floats length = all(float(end - first));
      // Aligned vectors never straddle cache lines, nor overlap one that was just stored.
      std::ptrdiff_t offset = first / kLanes * kLanes;
      Floats index = hn::Iota(kFloats, 0) + all(float(offset - first));
      for (; offset < end; offset += kLanes, index = index + all(kLanes)) {
        const auto value = [&](Channel channel) HWY_ATTR {
          return all(batch.start[channel][span]) + index * all(batch.step[channel][span]);
        };
        const LaneMask inside = hn::And(index >= all(0), index < length);
        blend(fragment_colors(value, inside, list_.perspective), offset);
      }
    }
  }

  bool takes_parity() const override { return true; }

  void paint_parity(const ParityRows& parity, std::uint32_t /*ink*/, const Color& color) override {
    const auto level = [](float value) HWY_ATTR { return all(float(flat_level(value))); };
    const Colors flat{level(color.r), level(color.g), level(color.b), all(color.a)};
    std::uint64_t* word = parity.words;
    for (int y = parity.rows.begin; y < parity.rows.end; ++y) {
      const std::ptrdiff_t first = (y - rows_.begin) * pixels_.stride() + parity.first_column;
      std::uint64_t covered = 0;
      for (std::ptrdiff_t i = 0; i < parity.words_per_row; ++i) {
        covered = std::exchange(*word++, 0) ^ -(covered >> 63);
        blend_word(covered, flat, first + 64 * i);
      }
    }
  }

  int finish() override {
    const Color background = list_.background;
    const std::ptrdiff_t count = pixels_.stride() * rows_.size();
    for (std::ptrdiff_t offset = 0; offset < count; offset += kLanes) {
      hn::Store(pack_blended(load(offset), background), kPixels, pixels_.row(0) + offset);
    }
    return rows_.end;
  }

  const BandPlane<Pixel>& pixels() const override { return pixels_; }

 private:
  // Only from the first vector with a bit to the last, since the word may run on past the band.
  HWY_INLINE void blend_word(std::uint64_t covered, const Colors& flat, std::ptrdiff_t offset) {
    const int end = 64 - std::countl_zero(covered);
    for (int lane = std::countr_zero(covered) & -kLanes; lane < end; lane += kLanes) {
      const LaneMask inside = mask_of(kFloats, covered >> lane);
      blend({flat.r, flat.g, flat.b, hn::IfThenElseZero(inside, flat.a)}, offset + lane);
    }
  }

  HWY_INLINE void blend(const Colors& over, std::ptrdiff_t offset) {
    const Colors behind = load(offset);
    const Floats through = all(1) - over.a;
    store({over.a * over.r + through * behind.r, over.a * over.g + through * behind.g,
           over.a * over.b + through * behind.b, over.a + through * behind.a},
          offset);
  }

  HWY_INLINE Colors load(std::ptrdiff_t offset) const {
    const auto plane = [&](int i)
                           HWY_ATTR { return hn::Load(kFloats, planes_[i].row(0) + offset); };
    return {plane(0), plane(1), plane(2), plane(3)};
  }

  HWY_INLINE void store(const Colors& colors, std::ptrdiff_t offset) {
    hn::Store(colors.r, kFloats, planes_[0].row(0) + offset);
    hn::Store(colors.g, kFloats, planes_[1].row(0) + offset);
    hn::Store(colors.b, kFloats, planes_[2].row(0) + offset);
    hn::Store(colors.a, kFloats, planes_[3].row(0) + offset);
  }

  const DisplayList& list_;
  BandPlane<Pixel> pixels_;
  std::array<BandPlane<float>, 4> planes_;
  Interval rows_{};
};

std::unique_ptr<Painter> make_blending(const DisplayList& list, int band_height, const Job& job) {
  return std::make_unique<BlendingPainter>(list, band_height, job);
}

}  // namespace
}  // namespace pgon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgon {

std::unique_ptr<Painter> make_blending_painter(const DisplayList& list, int band_height,
                                               const Job& job) {
  return PGON_DISPATCH(make_blending)(list, band_height, job);
}

}  // namespace pgon
#endif
