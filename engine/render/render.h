#pragma once

#include <cstdint>
#include <span>

#include "engine/core/job.h"
#include "engine/render/sink.h"
#include "engine/scene/display_list.h"
#include "engine/scene/image.h"

namespace pgon {

// Draws the list's colours into `sink`. Rows are by scene y, whatever the scene's origin.
void render(const DisplayList& list, Sink& sink, Job& job);

// The colour of one pixel of that picture, for the cost of one row.
Pixel render_pixel(const DisplayList& list, int x, int y, Job& job);

// A value for each item, and one for the pixels that no item covers.
struct Labels {
  std::span<const std::uint32_t> items;
  std::uint32_t empty;
};

// Draws at each sample the label of the frontmost item, as if all were opaque.
void render_labels(const DisplayList& list, const Labels& labels, Sink& sink, Job& job);

// Collects the bands into an image, which keeps its memory if it has the size already.
class ImageSink final : public Sink {
 public:
  ImageSink(Image& image, Job& job) : image_(image), job_(job) {}

  void begin(const BandPlan& plan, int slots) override;
  void take(const Band& band, int slot) override;

 private:
  Image& image_;
  Job& job_;
};

Image render_image(const DisplayList& list, Job& job);

}  // namespace pgon
