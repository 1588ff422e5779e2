#include "engine/render/spans.h"

#include <algorithm>

#include "api/operations/scene_input.h"
#include "api/operations/shape_reply.h"
#include "api/operations/table.h"

namespace pgon {
namespace {

constexpr std::size_t kSpansPerPart = 1 << 15;

std::int64_t count_pixels(std::span<const Span> spans) {
  std::int64_t pixels = 0;
  for (const Span& span : spans) pixels += span.end - span.begin;
  return pixels;
}

// Writes the spans from `first` up to `last`, opening each shape that starts among them.
void write_spans(const SceneSpans& found, std::span<const std::string_view> names,
                 std::size_t first, std::size_t last, ReplyText& out) {
  const auto shapes = std::uint32_t(found.starts.size() - 1);
  auto shape = std::uint32_t(std::ranges::lower_bound(found.starts, first) - found.starts.begin());
  for (std::size_t i = first; i < last; ++i) {
    bool opened = false;
    for (; shape < shapes && found.starts[shape] == i; ++shape, opened = true) {
      if (shape > 0) out.expect(2) << "]}";
      open_shape(out, shape, names, count_pixels(found.of(shape)));
      out.expect(ReplyText::kNumber) << R"("spans":[)";
    }
    if (i == found.spans.size()) break;
    const auto [y, begin, end] = found.spans[i];
    out.expect(3 * ReplyText::kNumber);
    if (!opened) out << ",";
    out << "[" << y << "," << begin << "," << end << "]";
  }
}

Reply spans_of(const SceneInput& input, bool visible, Job& job) {
  Settings settings = input.settings();
  settings.antialias = 1;
  const DisplayList list = input.build(settings, job, Unseen::left_out);
  const SceneSpans found = find_spans(list, visible, job);
  const std::vector<std::string_view> names = input.shape_names();
  const int parts = int(found.spans.size() / kSpansPerPart) + 1;
  std::string body = write_in_parts(parts, job, [&](int part, ReplyText& out) {
    out.expect(std::min(found.spans.size(), kSpansPerPart) * 18 + 4 * ReplyText::kNumber);
    if (part == 0) {
      out << R"({"width":)" << list.width << R"(,"height":)" << list.height << R"(,"shapes":[)";
    }
    write_spans(found, names, part * kSpansPerPart, (part + 1) * kSpansPerPart, out);
    if (part == parts - 1) out.expect(5) << (list.shape_count > 0 ? "]}" : "") << "]}\n";
  });
  return {kJsonType, std::move(body), input.warnings(list)};
}

Reply run_spans(const Request& request, Job& job) {
  const bool visible = request.options.boolean("visible");
  return for_each_scene(request, job, [&](const SceneInput& input, Job& scene_job) {
    return spans_of(input, visible, scene_job);
  });
}

}  // namespace

Operation spans_operation() {
  return {"spans",
          "List each shape's pixels as runs [y, x_begin, x_end]",
          {kSceneInput},
          with_scene_options({
              {"visible", OptionType::boolean, "false",
               "Keep only the pixels where a shape is in front"},
              batch_input_option(),
          }),
          {kJsonType, "application/x-ndjson"},
          run_spans};
}

}  // namespace pgon
