#pragma once

#include <span>
#include <vector>

#include "api/formats/picture_writer.h"
#include "engine/core/buffer.h"

namespace pgon {

// What the picture writers share: the size limit, the order of rows, and enlargement.
class BandEncoder : public PictureWriter {
 public:
  BandEncoder(PictureStyle style, Job& job) : style_(std::move(style)), job_(job) {}

  void begin(const BandPlan& plan, int slots) final;
  void take(const Band& band, int slot) final;
  std::string finish() final;

 protected:
  // One row of the file, which stands for `style().scale` equal ones.
  struct Row {
    int y;  // of the first of them
    std::span<const Pixel> pixels;
    const Pixel* above;  // null in the first row of a band
    int band;            // counted in the file's order, like y
    bool ends_band;
  };

  virtual void start(int bands, int slots) = 0;
  // A band's rows come in order, from one thread.
  virtual void encode(const Row& row, int slot) = 0;
  virtual std::string assemble() = 0;

  const PictureStyle& style() const { return style_; }
  Job& job() const { return job_; }
  int width() const { return plan_.width * style_.scale; }
  int height() const { return plan_.height * style_.scale; }

 private:
  PictureStyle style_;
  Job& job_;
  BandPlan plan_{};
};

std::unique_ptr<PictureWriter> make_png_writer(const PictureStyle& style, Job& job);
std::unique_ptr<PictureWriter> make_ppm_writer(const PictureStyle& style, Job& job);
std::unique_ptr<PictureWriter> make_block_writer(const PictureStyle& style, Job& job);

}  // namespace pgon
