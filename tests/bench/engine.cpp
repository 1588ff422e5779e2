#include "tests/bench/engine.h"

#include <algorithm>

#include "api/formats/files.h"
#include "engine/render/build.h"
#include "engine/render/render.h"

namespace pgon::bench {

void fill(const Scene& scene, Image& canvas) {
  Job job;
  ImageSink sink(canvas, job);
  render(build_display_list(scene, scene.settings, job, Unseen::left_out), sink, job);
}

std::string operate(std::string_view name, const std::vector<std::string_view>& inputs,
                    const RawOptions& options, ThreadPool* pool) {
  std::vector<Input> bodies(inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    bodies[i].bytes.reserve(inputs[i].size() + kInputPadding);
    bodies[i].bytes = inputs[i];
  }
  Job job({}, pool);
  const Operation& operation = *std::ranges::find(operations(), name, &Operation::name);
  return perform(operation, std::move(bodies), options, job).body;
}

}  // namespace pgon::bench
