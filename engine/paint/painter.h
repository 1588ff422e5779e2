#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "engine/core/buffer.h"
#include "engine/core/job.h"
#include "engine/scan/span_batch.h"

namespace pgon {

// One value for each pixel of a band. Rows start on cache lines, and a vector may be loaded and
// stored back up to 64 values past the end of any row.
template <class T>
class BandPlane {
 public:
  BandPlane() = default;
  BandPlane(int width, int rows, const Job& job)
      // An odd number of lines keeps the rows of a column out of each other's cache sets.
      : stride_(std::ptrdiff_t((width + 15) / 16 | 1) * 16) {
    const std::size_t size = std::size_t(stride_) * rows + 64 + 16;
    job.reserve(std::int64_t(size * sizeof(T)));
    storage_.resize(size);
    first_ = &storage_[-std::uintptr_t(storage_.data()) % 64 / sizeof(T)];
    std::fill(first_ + stride_ * rows, storage_.data() + size, T{});
  }

  std::ptrdiff_t stride() const { return stride_; }
  // Counted from the band's first row.
  T* row(int index) const { return first_ + index * stride_; }

 private:
  static_assert(sizeof(T) == 4);

  std::ptrdiff_t stride_ = 0;
  Buffer<T> storage_;
  T* first_ = nullptr;
};

// Decides what shows in each pixel of a band, given its spans in drawing order. One serves one
// thread, band after band.
class Painter : public SpanTarget {
 public:
  // What its spans must carry.
  virtual Interval channels() const = 0;

  // Starts to paint `rows`, the last rows or all of the band that starts at `top`.
  virtual void begin(int top, Interval rows) = 0;
  // Those of an item's rows in which it may still show, if the painter knows of others.
  virtual Interval open_rows(Interval /*columns*/, Interval rows) const { return rows; }
  // Completes the pixels, and returns the first row that it had no memory for. The rows from there
  // on must be begun and scanned again.
  virtual int finish() = 0;

  virtual const BandPlane<Pixel>& pixels() const = 0;
};

// Later over earlier or, with `depth_test`, the z-buffer. It paints the spans' ink over `empty`;
// with `colors`, a shaded list's spans are painted in their varying colours instead.
struct OpaqueMode {
  bool depth_test;
  bool colors;
  std::uint32_t empty;
};
std::unique_ptr<Painter> make_opaque_painter(const DisplayList& list, const OpaqueMode& mode,
                                             int band_height, const Job& job);

// Paints the spans' ink where no earlier span has: for items that come front to back.
std::unique_ptr<Painter> make_cover_painter(const DisplayList& list, std::uint32_t empty,
                                            int band_height, const Job& job);

// Blends later spans over earlier ones.
std::unique_ptr<Painter> make_blending_painter(const DisplayList& list, int band_height,
                                               const Job& job);

// Blends all fragments of each pixel by depth or, without `by_depth`, later over earlier.
std::unique_ptr<Painter> make_abuffer(const DisplayList& list, bool by_depth, int band_height,
                                      const Job& job);

}  // namespace pgon
