#pragma once

#include <string>

#include "api/formats/picture_writer.h"
#include "engine/scene/display_list.h"

namespace pgon {

// Renders a list straight into a picture file, band by band. The list decides the style's alpha
// and palette.
std::string draw_picture(const DisplayList& list, PictureStyle style, Job& job);

}  // namespace pgon
