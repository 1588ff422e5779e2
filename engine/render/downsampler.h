#pragma once

#include <vector>

#include "engine/core/buffer.h"
#include "engine/core/job.h"
#include "engine/render/sink.h"
#include "engine/scene/display_list.h"

namespace pgon {

// Turns bands of samples into bands of pixels: each pixel is the premultiplied mean of its
// antialias x antialias samples, rounded half up.
class Downsampler final : public Sink {
 public:
  Downsampler(const DisplayList& list, Sink& sink, const Job& job)
      : list_(list), sink_(sink), job_(job) {}

  void begin(const BandPlan& plan, int slots) override;
  void take(const Band& band, int slot) override;

 private:
  const DisplayList& list_;
  Sink& sink_;
  const Job& job_;
  BandPlan plan_{};                    // in pixels
  std::vector<Buffer<Pixel>> pixels_;  // a band for each slot
};

}  // namespace pgon
