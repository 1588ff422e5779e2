#pragma once

#include <array>
#include <string>
#include <vector>

#include "api/formats/scene_formats.h"
#include "engine/core/vector_target.h"
#include "engine/render/build.h"
#include "engine/render/render.h"
#include "engine/render/spans.h"

namespace pgon::test {

using SpanList = std::vector<std::array<int, 3>>;

inline DisplayList list_of(const std::string& json, ThreadPool* pool = nullptr) {
  Job job({}, pool);
  const Scene scene = kJsonFormat.read(json, job);
  return build_display_list(scene, scene.settings, job);
}

inline Image image_of(const DisplayList& list, ThreadPool* pool = nullptr) {
  Job job({}, pool);
  return render_image(list, job);
}

// Each shape's spans.
inline std::vector<SpanList> spans_of(const DisplayList& list, ThreadPool* pool = nullptr) {
  Job job({}, pool);
  const SceneSpans found = find_spans(list, false, job);
  std::vector<SpanList> shapes(list.shape_count);
  for (std::uint32_t shape = 0; shape < list.shape_count; ++shape) {
    for (const auto [y, begin, end] : found.of(shape)) shapes[shape].push_back({y, begin, end});
  }
  return shapes;
}

// Takes the vector targets in turn, so that a seeded test meets them all.
inline void use_target_for(std::uint64_t seed) {
  const std::vector<VectorTarget> targets = supported_targets();
  set_current_target(targets[seed % targets.size()]);
}

}  // namespace pgon::test
