#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "api/formats/json_text.h"
#include "engine/core/job.h"

// What the JSON replies that list shapes share.

namespace pgon {

// Writes `{"index":N,"name":"...","pixels":N,`, after a comma unless it is the first shape.
// `names` is SceneInput::shape_names.
void open_shape(JsonText& out, std::uint32_t index, std::span<const std::string_view> names,
                std::int64_t pixels);

// Has `write(part, out)` write each of the parts, on several threads, and joins them. It refuses
// as soon as they pass the reply limit.
std::string write_in_parts(int parts, Job& job, const std::function<void(int, JsonText&)>& write);

}  // namespace pgon
