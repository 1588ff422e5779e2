#include "engine/render/explain.h"

#include <array>

#include "api/formats/lesson.h"
#include "api/formats/text.h"
#include "api/operations/scene_input.h"
#include "api/operations/table.h"
#include "engine/core/error.h"
#include "engine/render/render.h"

namespace pgon {
namespace {

constexpr std::array<std::string_view, 2> kFormats{"json", "text"};
constexpr std::array<std::string_view, 2> kTypes{kJsonType, kTextType};
constexpr std::array kWriters{explain_json, explain_text};

int coordinate(const Options& options, std::string_view name, int size) {
  if (!options.given(name)) reject("give the pixel to explain as x and y; {} is missing", name);
  const std::int64_t value = options.integer(name);
  if (value >= size) {
    reject("{} = {} is outside the canvas, which has 0 to {}", name, value, size - 1);
  }
  return int(value);
}

Reply run_explain(const Request& request, Job& job) {
  const SceneInput input(*request.input(kSceneInput.name), request.options, job);
  const Settings& settings = input.settings();
  const int x = coordinate(request.options, "x", settings.width);
  const int y = coordinate(request.options, "y", settings.height);
  Settings aliased = settings;
  aliased.antialias = 1;
  const DisplayList list = input.build(aliased, job, Unseen::all_kept);
  const Explanation explanation = explain_pixel(list, x, y, job);
  const Pixel color =
      settings.antialias > 1 ? render_pixel(input.build(job), x, y, job) : explanation.color;
  const std::size_t format = choose("format", request.options.text("format"), kFormats);
  const Job::Timer timer(job, Stage::encode);
  return {kTypes[format],
          kWriters[format]({explanation, list, settings, input.shape_names(), x, y, color}, job),
          input.warnings(list)};
}

}  // namespace

Operation explain_operation() {
  return {"explain",
          "Say why one pixel has its colour",
          {kSceneInput},
          with_scene_options({
              {"x", OptionType::integer, "", "The pixel's column", {}, 0},
              {"y", OptionType::integer, "", "The pixel's row, in scene coordinates", {}, 0},
              {.name = "format",
               .type = OptionType::choice,
               .fallback = "json",
               .help = "text is plain sentences",
               .choices = {kFormats.begin(), kFormats.end()},
               .terminal_fallback = "text"},
          }),
          {kTypes.begin(), kTypes.end()},
          run_explain};
}

}  // namespace pgon
