#include "api/operations/scene_input.h"

#include <algorithm>

#include "api/formats/scene_formats.h"
#include "api/formats/settings.h"
#include "api/formats/text.h"

namespace pgon {
namespace {

// A scene and the parser's index of its text take about this many times the text's size.
constexpr std::int64_t kMemoryPerByte = 8;

OptionSpec input_option() {
  return {"input",
          OptionType::choice,
          "auto",
          "The scene's format; text that opens with { is taken for JSON, a file named .obj for OBJ",
          {"auto", "pgon", "json", "obj"}};
}

bool has_obj_name(const Input& input) {
  const std::size_t dot = input.file_name.rfind('.');
  return dot != std::string::npos && equal_ignoring_case(input.file_name.substr(dot), ".obj");
}

const SceneFormat& format_of(const Input& input, const Options& options) {
  const std::string chosen = options.given("input") ? options.text("input") : "auto";
  if (chosen == "pgon") return kPgonFormat;
  if (chosen == "obj" || (chosen == "auto" && has_obj_name(input))) return kObjFormat;
  if (chosen != "auto" || trim(without_bom(input.bytes)).starts_with('{')) return kJsonFormat;
  return kPgonFormat;
}

}  // namespace

std::vector<OptionSpec> with_scene_options(std::vector<OptionSpec> own) {
  const auto add = [&](const OptionSpec& spec) {
    if (std::ranges::find(own, spec.name, &OptionSpec::name) == own.end()) own.push_back(spec);
  };
  std::ranges::for_each(setting_specs(), add);
  add(input_option());
  add({"case", OptionType::text, "",
       "SUITE/NAME: a stored case and its options, in place of a scene"});
  return own;
}

OptionSpec batch_input_option() {
  OptionSpec spec = input_option();
  spec.help = "The scene's format; ndjson is a JSON scene on each line, answered line by line";
  spec.choices.emplace_back("ndjson");
  return spec;
}

Settings whole_polygons(Settings settings) {
  settings.antialias = 1;
  if (settings.visibility == Visibility::depth_sort) settings.visibility = Visibility::painter;
  return settings;
}

SceneInput::SceneInput(const Input& input, const Options& options, Job& job)
    : input_(input), format_(&format_of(input, options)) {
  const Job::Timer timer(job, Stage::parse);
  job.reserve(kMemoryPerByte * std::ssize(input.bytes));
  scene_ = naming(input, [&] { return format_->read(input.bytes, job); });
  apply_settings(scene_.settings, options);
}

DisplayList SceneInput::build(const Settings& settings, Job& job, Unseen unseen) const {
  try {
    return build_display_list(scene_, settings, job, unseen);
  } catch (Error& error) {
    error.place.source = input_.source();
    if (error.place.shape) format_->locate(input_.bytes, scene_, error.place);
    throw;
  }
}

std::vector<std::string_view> SceneInput::shape_names() const {
  std::vector<std::string_view> names;
  if (scene_.details.empty()) return names;
  for (const Shape& shape : scene_.shapes) {
    names.push_back(shape.details != kNone ? scene_.details[shape.details].name
                                           : std::string_view());
  }
  return names;
}

std::vector<std::string> SceneInput::warnings(const DisplayList& list) const {
  if (settings().size_given || !list.leaves_canvas) return {};
  return {
      fmt::format("shapes leave the default {} x {} canvas; set width and height to see them whole",
                  settings().width, settings().height)};
}

}  // namespace pgon
