#pragma once

#include <string_view>

#include "engine/core/job.h"
#include "engine/scene/image.h"

namespace pgon {

// Whether the bytes begin like a picture file, even one of a kind that cannot be read.
bool is_picture(std::string_view bytes);

// Reads PNG, PBM, PGM, PPM, BMP or TGA, top row first. Values are as stored, rounded to 8 bits, and
// every fully transparent pixel is zero. Needs is_picture(bytes).
Image read_picture(std::string_view bytes, Job& job);

// Turns it upside down.
void flip_rows(Image& image);

}  // namespace pgon
