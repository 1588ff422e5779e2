#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/core/job.h"
#include "engine/render/sink.h"
#include "engine/scene/image.h"
#include "engine/scene/settings.h"

namespace pgon {

enum class PictureFormat { png, ppm, text };

struct PictureStyle {
  PictureFormat format = PictureFormat::png;
  Origin origin = Origin::top_left;  // `bottom_left` writes the last row first
  int scale = 1;                     // each pixel becomes scale x scale
  bool alpha = false;                // whether a PNG keeps alpha
  std::vector<Pixel> palette;        // for an opaque PNG: if not empty, bands hold indices into it
};

// A sink that encodes each band as it comes.
class PictureWriter : public Sink {
 public:
  // The file, once every band has been taken.
  virtual std::string finish() = 0;
};

std::unique_ptr<PictureWriter> make_picture_writer(const PictureStyle& style, Job& job);

std::string encode_picture(const Image& image, const PictureStyle& style, Job& job);

std::string_view content_type(PictureFormat format);

}  // namespace pgon
