#include <fmt/format.h>

#include "api/formats/lesson.h"
#include "api/formats/settings.h"
#include "api/operations/scene_input.h"
#include "api/operations/table.h"

namespace pgon {
namespace {

// How many faces of each shape `trace` can be asked for.
std::vector<std::int64_t> count_polygons(const DisplayList& list) {
  std::vector<std::int64_t> counts(list.shape_count);
  for (const Item& item : list.items) {
    if (item.kind == ItemKind::polygon) ++counts[item.shape];
  }
  return counts;
}

Reply run_describe(const Request& request, Job& job) {
  const SceneInput input(*request.input(kSceneInput.name), request.options, job);
  const DisplayList list = input.build(whole_polygons(input.settings()), job);
  const std::vector<std::int64_t> polygons = count_polygons(list);
  const std::vector<std::string_view> names = input.shape_names();

  const Job::Timer timer(job, Stage::encode);
  std::string json = fmt::format(R"({{"settings":{},"shapes":[)", settings_json(input.settings()));
  for (std::uint32_t shape = 0; shape < list.shape_count; ++shape) {
    job.check_at(shape);
    fmt::format_to(std::back_inserter(json), R"({}{{{},"polygons":{}}})", shape > 0 ? "," : "",
                   shape_json("index", shape, names), polygons[shape]);
    job.limits().check_reply(std::ssize(json));
  }
  return {kJsonType, json + "]}\n", input.warnings(list)};
}

}  // namespace

Operation describe_operation() {
  return {"describe",    "List the settings in force and the shapes of a scene",
          {kSceneInput}, with_scene_options({}),
          {kJsonType},   run_describe};
}

}  // namespace pgon
