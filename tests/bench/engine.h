#pragma once

#include <string>
#include <string_view>

#include "api/operations/operation.h"
#include "engine/scene/image.h"
#include "engine/scene/scene.h"

// pgon as a contender.
namespace pgon::bench {

// Builds the display list and draws it, on one thread. `canvas` is reused, as the peers' are.
void fill(const Scene& scene, Image& canvas);

// Runs an operation as a request would, from text to reply; without a pool, on one thread.
std::string operate(std::string_view name, const std::vector<std::string_view>& inputs,
                    const RawOptions& options = {}, ThreadPool* pool = nullptr);

}  // namespace pgon::bench
