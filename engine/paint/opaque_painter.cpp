#include <bit>
#include <limits>
#include <utility>

#include "engine/core/vector_target.h"
#include "engine/paint/painter.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/paint/opaque_painter.cpp"
#include <hwy/foreach_target.h>

#include "engine/paint/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE {
namespace {

enum class Fill { ink, linear, perspective };

// A stamp's ramp in one row of a strip.
struct Lanes {
  Pixels value, down;

  HWY_INLINE Pixels next() {
    const Pixels now = value;
    value = value + down;
    return now;
  }
};

template <bool DepthTest, Fill Kind>
class OpaquePainter final : public Painter {
 public:
  OpaquePainter(int width, int band_height, std::uint32_t empty, const Job& job)
      : empty_(empty), pixels_(width, band_height, job) {
    if (DepthTest) depths_ = BandPlane<float>(width, band_height, job);
  }

  Interval channels() const override { return {kFirstChannel, kLastChannel}; }

  void begin(int /*top*/, Interval rows) override {
    rows_ = rows;
    const std::ptrdiff_t count = pixels_.stride() * rows.size();
    fill(kPixels, pixels_.row(0), count, empty_);
    if (DepthTest) fill(kFloats, depths_.row(0), count, std::numeric_limits<float>::max());
  }

  void paint(const SpanBatch& batch) override {
    Pixel* const pixels = pixels_.row(0);
    float* const depths = depths_.row(0);
    const std::ptrdiff_t stride = pixels_.stride();
    const int top = rows_.begin;
    const int size = batch.size;
    for (int span = 0; span < size; ++span) {
      std::ptrdiff_t offset = (batch.y[span] - top) * stride + batch.begin[span];
      const int length = batch.end[span] - batch.begin[span];
      const std::ptrdiff_t end = offset + length;
      const Floats limit = all(float(length));
      Floats index = hn::Iota(kFloats, 0);
      do {
        paint_lanes(batch, span, index, index < limit, pixels + offset,
                    DepthTest ? depths + offset : nullptr);
        index = index + all(kLanes);
        offset += kLanes;
      } while (offset < end);
    }
  }

  bool takes_parity() const override { return !DepthTest; }

  void paint_parity(const ParityRows& parity, std::uint32_t ink, const Color& /*color*/) override {
    const Pixels inks = hn::Set(kPixels, ink);
    const std::ptrdiff_t stride = pixels_.stride();
    const int words_per_row = parity.words_per_row;
    std::uint64_t* word = parity.words;
    Pixel* row = pixels_.row(parity.rows.begin - rows_.begin) + parity.first_column;
    for (int rows = parity.rows.size(); rows > 0; --rows, row += stride) {
      std::uint64_t covered = 0;
      for (int i = 0; i < words_per_row; ++i) {
        covered = std::exchange(*word++, 0) ^ -(covered >> 63);
        if (covered != 0) paint_word(covered, inks, row + 64 * i);
      }
    }
  }

  InkPlane ink_plane() const override {
    if (DepthTest) return {};
    return {pixels_.row(0), int(pixels_.stride()), rows_};
  }

  bool takes_stamps() const override { return true; }

  void paint_stamps(const StampBatch& batch, Interval stamps) override {
    for (int stamp = stamps.begin; stamp < stamps.end; ++stamp) {
      const std::ptrdiff_t offset =
          (batch.y[stamp] - rows_.begin) * pixels_.stride() + batch.x[stamp];
      int x = 0;
      do {
        paint_strip(batch, stamp, x, offset + x);
        x += kLanes;
      } while (x < batch.width[stamp]);
    }
  }

  int finish() override { return rows_.end; }
  const BandPlane<Pixel>& pixels() const override { return pixels_; }

 private:
  static constexpr int kLastChannel = Kind == Fill::ink      ? red
                                      : Kind == Fill::linear ? weight
                                                             : alpha;
  static constexpr int kFirstChannel = DepthTest ? depth : red;

  // Goes down a vector's width of a stamp's columns, from column `x` of its box.
  HWY_INLINE void paint_strip(const StampBatch& batch, int stamp, int x,
                              std::ptrdiff_t offset) const {
    const Pixels column = hn::Iota(kPixels, 0) + hn::Set(kPixels, x);
    const auto spread = [&](const StampBatch::Column<double>& values) HWY_ATTR {
      return hn::Set(kPixels, std::bit_cast<std::array<std::uint32_t, 2>>(values[stamp])[0]);
    };
    const auto top_of = [&](const StampBatch::Ramps& ramps) HWY_ATTR {
      return Lanes{spread(ramps.start) + column * spread(ramps.across), spread(ramps.down)};
    };
    std::array edges{top_of(batch.edges[0]), top_of(batch.edges[1]), top_of(batch.edges[2])};
    // Outside the box the functions may wrap round, so there one of them is held at -1.
    const auto in_box = column < hn::Set(kPixels, batch.width[stamp]);
    edges[0] = {hn::IfThenElse(in_box, edges[0].value, hn::Set(kPixels, ~0U)),
                hn::IfThenElseZero(in_box, edges[0].down)};
    std::array<Lanes, alpha> channels;
#pragma GCC unroll 6
    for (int i = kFirstChannel; i < kLastChannel; ++i) channels[i] = top_of(batch.channels[i]);

    const Pixels inks = hn::Set(kPixels, batch.ink[stamp]);
    Pixel* const pixels = pixels_.row(0);
    float* const depths = depths_.row(0);
    const std::ptrdiff_t stride = pixels_.stride();
    for (const std::ptrdiff_t end = offset + batch.height[stamp] * stride; offset < end;
         offset += stride) {
      const auto signs = hn::BitCast(kInts, edges[0].next() | edges[1].next() | edges[2].next());
      LaneMask shows = hn::RebindMask(kFloats, signs > hn::Set(kInts, -1));
      if constexpr (DepthTest) {
        shows = test_depth(to_floats(channels[depth].next()) * all(float(kDepthStep)), shows,
                           depths + offset);
      }
      store_where(hn::RebindMask(kPixels, shows), next_colors(channels, inks), kPixels,
                  pixels + offset);
    }
  }

  static HWY_INLINE Pixels next_colors(std::array<Lanes, alpha>& channels, Pixels inks) {
    if constexpr (Kind == Fill::ink) {
      return inks;
    } else if constexpr (Kind == Fill::linear) {
      static_assert(StampBatch::kLevelUnit == 1 << 16);
      return hn::ShiftRight<16>(channels[red].next()) |
             (hn::ShiftRight<8>(channels[green].next()) & hn::Set(kPixels, 0xff00U)) |
             (channels[blue].next() & hn::Set(kPixels, 0xff0000U)) | hn::Set(kPixels, 0xff000000U);
    } else {
      const Floats scale = all(StampBatch::kWeightUnit / StampBatch::kWeightedUnit) /
                           to_floats(channels[weight].next());
      const auto level = [&](Channel i) HWY_ATTR { return to_floats(channels[i].next()) * scale; };
      return pack_opaque(level(red), level(green), level(blue));
    }
  }

  // Keeps the lanes that are nearer than the buffer, and stores their depths.
  static HWY_INLINE LaneMask test_depth(Floats z, LaneMask inside, float* depths) {
    const LaneMask shows = hn::And(inside, z < hn::LoadU(kFloats, depths));
    store_where(shows, z, kFloats, depths);
    return shows;
  }

  static HWY_INLINE void paint_lanes(const SpanBatch& batch, int span, Floats index, LaneMask shows,
                                     Pixel* pixels, float* depths) {
    const auto value = [&](Channel channel) HWY_ATTR {
      return all(batch.start[channel][span]) + index * all(batch.step[channel][span]);
    };
    if constexpr (DepthTest) shows = test_depth(value(depth), shows, depths);
    Pixels colors;
    if constexpr (Kind == Fill::ink) {
      colors = hn::Set(kPixels, batch.ink[span]);
    } else if constexpr (Kind == Fill::linear) {
      colors = pack_opaque(value(red), value(green), value(blue));
    } else {
      const Floats scale = all(1) / value(weight);
      colors = pack_opaque(value(red) * scale, value(green) * scale, value(blue) * scale);
    }
    store_where(hn::RebindMask(kPixels, shows), colors, kPixels, pixels);
  }

  std::uint32_t empty_;
  BandPlane<Pixel> pixels_;
  BandPlane<float> depths_;
  Interval rows_{};
};

template <Fill Kind>
std::unique_ptr<Painter> make_with_fill(int width, const OpaqueMode& mode, int rows,
                                        const Job& job) {
  if (mode.depth_test) {
    return std::make_unique<OpaquePainter<true, Kind>>(width, rows, mode.empty, job);
  }
  return std::make_unique<OpaquePainter<false, Kind>>(width, rows, mode.empty, job);
}

std::unique_ptr<Painter> make_opaque(const DisplayList& list, const OpaqueMode& mode, int rows,
                                     const Job& job) {
  if (!mode.colors || !list.shaded) return make_with_fill<Fill::ink>(list.width, mode, rows, job);
  if (!list.perspective) return make_with_fill<Fill::linear>(list.width, mode, rows, job);
  return make_with_fill<Fill::perspective>(list.width, mode, rows, job);
}

}  // namespace
}  // namespace pgon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgon {

std::unique_ptr<Painter> make_opaque_painter(const DisplayList& list, const OpaqueMode& mode,
                                             int band_height, const Job& job) {
  return PGON_DISPATCH(make_opaque)(list, mode, band_height, job);
}

}  // namespace pgon
#endif
