#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "api/formats/reply_text.h"

// What the JSON replies that list shapes share.

namespace pgon {

// Writes `{"index":N,"name":"...","pixels":N,`, after a comma unless it is the first shape.
// `names` is SceneInput::shape_names.
void open_shape(ReplyText& out, std::uint32_t index, std::span<const std::string_view> names,
                std::int64_t pixels);

}  // namespace pgon
