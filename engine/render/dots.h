#pragma once

#include "engine/core/job.h"
#include "engine/render/sink.h"
#include "engine/scene/display_list.h"
#include "engine/scene/image.h"

// The classic assignment's picture: the canvas enlarged, a big round point on each covered sample,
// the true outlines on top and a faint grid behind.

namespace pgon {

inline constexpr double kDotRadius = 0.42;  // in pixels of the canvas

Pixel grid_color(Pixel background);
// What `color` becomes where outlines cover `share` 255ths of a pixel.
Pixel under_outline(Pixel color, Pixel background, unsigned share);

// About 600 across, but with dots large enough to read, as far as the limits allow.
int default_dot_scale(int width, int height, const Limits& limits);

// `pixels` is the picture of `list`, or one that stands in for it.
void render_dots(const Image& pixels, const DisplayList& list, int scale, Sink& sink, Job& job);

// What a big-point picture is of.
struct DotCanvas {
  int width, height;
  Sample sample;
  Pixel background;
  const DisplayList* list;  // whose outlines the picture may show; may be null
};

// Reads such a picture, by any program, back into pixels. It is no smaller than the canvas, and its
// rows are by scene y.
Image read_dots(const Image& picture, const DotCanvas& canvas, Job& job);

}  // namespace pgon
