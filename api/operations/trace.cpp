#include "engine/render/trace.h"

#include <array>

#include "api/formats/lesson.h"
#include "api/formats/text.h"
#include "api/operations/scene_input.h"
#include "api/operations/table.h"
#include "engine/core/error.h"

namespace pgon {
namespace {

constexpr std::array<std::string_view, 3> kFormats{"json", "text", "svg"};
constexpr std::array<std::string_view, 3> kTypes{kJsonType, kTextType, "image/svg+xml"};
constexpr std::array kWriters{trace_json, trace_text, trace_svg};

const Item& find_polygon(const DisplayList& list, std::int64_t shape, std::int64_t face) {
  if (shape >= list.shape_count) {
    reject("there is no shape {}: the scene has {}, and indices start at 0", shape,
           list.shape_count);
  }
  std::int64_t faces = 0;
  for (const Item& item : list.items) {
    if (item.shape == shape && item.kind == ItemKind::polygon && faces++ == face) return item;
  }
  if (faces > 0) {
    reject("there is no face {}: shape {} has {}, and indices start at 0", face, shape, faces);
  }
  reject(
      "shape {} draws no filled polygon, so it has no edge table; choose another with shape=N, or "
      "give a circle or an ellipse 'segments'",
      shape);
}

Reply run_trace(const Request& request, Job& job) {
  const SceneInput input(*request.input(kSceneInput.name), request.options, job);
  const Settings settings = whole_polygons(input.settings());
  const DisplayList list = input.build(settings, job, Unseen::all_kept);
  const Item& item =
      find_polygon(list, request.options.integer("shape"), request.options.integer("face"));
  if (item.corner_count == 0 && (input.scene().camera || settings.cull != Cull::none)) {
    reject("face {} of shape {} is culled or out of the camera's view, so it has no edge table",
           request.options.integer("face"), item.shape);
  }
  const Trace trace = trace_polygon(list, item, job);
  const std::size_t format = choose("format", request.options.text("format"), kFormats);
  const Job::Timer timer(job, Stage::encode);
  return {kTypes[format], kWriters[format]({trace, settings, item, input.shape_names()}, job),
          input.warnings(list)};
}

}  // namespace

Operation trace_operation() {
  return {"trace",
          "Show the edge table and the active edges of one polygon, row by row",
          {kSceneInput},
          with_scene_options({
              {"shape", OptionType::integer, "0", "The index of the shape", {}, 0},
              {"face", OptionType::integer, "0", "Which polygon of a mesh or a group", {}, 0},
              {.name = "format",
               .type = OptionType::choice,
               .fallback = "json",
               .help = "svg is the grid with lettered edges beside both tables",
               .choices = {kFormats.begin(), kFormats.end()},
               .terminal_fallback = "text"},
          }),
          {kTypes.begin(), kTypes.end()},
          run_trace};
}

}  // namespace pgon
