#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/core/buffer.h"
#include "engine/core/job.h"
#include "engine/scene/display_list.h"

namespace pgon {

// Every shape's maximal spans, sorted by y and then x.
struct SceneSpans {
  Buffer<Span> spans;
  std::vector<std::size_t> starts;  // one for each shape, and then the end

  std::span<const Span> of(std::uint32_t shape) const {
    return std::span(spans).subspan(starts[shape], starts[shape + 1] - starts[shape]);
  }
};

// With `visible`, only the pixels in which a shape is the frontmost. It gives up as soon as there
// are more spans than a reply could hold.
SceneSpans find_spans(const DisplayList& list, bool visible, Job& job);

}  // namespace pgon
