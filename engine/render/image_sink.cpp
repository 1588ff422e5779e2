#include <algorithm>

#include "engine/core/vector_target.h"
#include "engine/render/render.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/render/image_sink.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pgon::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<Pixel, 16> kPixels;
constexpr int kLanes = int(hn::MaxLanes(kPixels));

// Streaming stores write whole cache lines to memory without reading them first.
void stream_row(const Pixel* from, int width, Pixel* to) {
  constexpr int kLine = 16;
  const int head = std::min(width, int(-std::uintptr_t(to) / sizeof(Pixel) % kLine));
  const int tail = head + (width - head) / kLine * kLine;
  std::copy(from, from + head, to);
  for (int x = head; x < tail; x += kLanes)
    hn::Stream(hn::LoadU(kPixels, from + x), kPixels, to + x);
  std::copy(from + tail, from + width, to + tail);
}

// The last vector may overlap the one before it.
HWY_INLINE void copy_row(const Pixel* from, int width, Pixel* to) {
  if (width < kLanes) return void(std::copy_n(from, width, to));
  const int last = width - kLanes;
  for (int x = 0; x < last; x += kLanes) hn::StoreU(hn::LoadU(kPixels, from + x), kPixels, to + x);
  hn::StoreU(hn::LoadU(kPixels, from + last), kPixels, to + last);
}

void copy_band(const Band& band, Image& image) {
  constexpr std::size_t kCachedPixels = 1 << 20;
  const bool streams = image.pixels.size() > kCachedPixels;
  const int width = band.width;
  const Pixel* from = band.pixels;
  Pixel* to = image.row(band.rows.begin).data();
  for (int rows = band.rows.size(); rows > 0; --rows, from += band.stride, to += width) {
    streams ? stream_row(from, width, to) : copy_row(from, width, to);
  }
  if (streams) hwy::FlushStream();
}

}  // namespace
}  // namespace pgon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgon {

void ImageSink::begin(const BandPlan& plan, int /*slots*/) {
  if (image_.width == plan.width && image_.height == plan.height) return;
  job_.reserve(std::int64_t{plan.width} * plan.height * std::int64_t{sizeof(Pixel)});
  image_ = Image(plan.width, plan.height);
}

void ImageSink::take(const Band& band, int /*slot*/) {
  PGON_DISPATCH(copy_band)(band, image_);
}

}  // namespace pgon
#endif
