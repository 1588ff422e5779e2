// The top level of a JSON scene.

#include <algorithm>

#include "api/formats/json_scene/shapes.h"
#include "api/formats/json_scene/viewing.h"
#include "api/formats/json_syntax.h"
#include "api/formats/scene_formats.h"
#include "api/formats/scene_parts.h"
#include "api/formats/settings.h"

namespace pgon {
namespace json {
namespace {

struct Reading {
  Scene scene;
  const Job& job;
};

constexpr auto kKeys = std::to_array<Key<Reading>>({
    {"shapes",
     [](Reading& reading, Value& value) { read_shapes(value, reading.scene, reading.job); }},
    {"camera", [](Reading& reading, Value& value) { reading.scene.camera = read_camera(value); }},
    {"lights", [](Reading& reading, Value& value) { reading.scene.lights = read_lights(value); }},
});

// A setting's value as it would be written in a query.
std::string setting_text(const OptionSpec& spec, Value& value) {
  if (spec.type == OptionType::integer) return fmt::format("{}", read_number(value));
  const Type type = type_of(value);
  if (spec.type == OptionType::choice || type == Type::string)
    return std::string(read_string(value));
  if (type == Type::null && spec.fallback == "none") return "none";
  const Color color = read_color(value);
  return fmt::format("{},{},{},{}", double(color.r), double(color.g), double(color.b),
                     double(color.a));
}

Scene read_top_level(Value& value, const Job& job) {
  Reading reading{{}, job};
  KeyTracker<Reading> tracker(kKeys);
  const std::span<const OptionSpec> settings = setting_specs();
  std::uint64_t settings_seen = 0;
  read_object(value, "a scene: an object with 'shapes'", [&](std::string_view name, Value& member) {
    if (const Key<Reading>* const key = tracker.find(name)) return key->read(reading, member);
    const auto spec = std::ranges::find(settings, name, &OptionSpec::name);
    if (spec == settings.end()) {
      std::vector<std::string_view> names(settings.size());
      std::ranges::transform(settings, names.begin(), &OptionSpec::name);
      tracker.reject_key(name, names);
    }
    const std::uint64_t bit = std::uint64_t{1} << (spec - settings.begin());
    if ((settings_seen & bit) != 0) reject("the key {} appears twice", quoted_text(name));
    settings_seen |= bit;
    apply_setting(reading.scene.settings, name, setting_text(*spec, member));
  });
  if ((tracker.seen() & 1) == 0) {
    throw Error(Fault::invalid, "a scene needs 'shapes', even if the array is empty",
                {.pointer = ""});
  }
  return std::move(reading.scene);
}

// simdjson reads a little past the end of its input.
Scene read_padded(std::string_view text, std::size_t capacity, const Job& job) {
  simdjson::ondemand::parser parser;
  simdjson::ondemand::document document;
  const simdjson::error_code error =
      parser.iterate(simdjson::padded_string_view(text, capacity)).get(document);
  if (error == simdjson::MEMALLOC) throw std::bad_alloc();
  if (error != simdjson::SUCCESS) reject("invalid JSON: {}", simdjson::error_message(error));
  Value root = expect(document.get_value(), "a scene: an object with 'shapes'");
  Scene scene = read_top_level(root, job);
  if (document.current_location().error() != simdjson::OUT_OF_BOUNDS) {
    reject("more text follows the scene");
  }
  return scene;
}

// The `{` of the next `}, {`.
std::size_t find_cut(std::string_view text, std::size_t from) {
  for (std::size_t at = from; (at = text.find('{', at)) != std::string_view::npos; ++at) {
    const std::string_view before = trim(text.substr(0, at));
    if (before.ends_with(',') && trim(before.substr(0, before.size() - 1)).ends_with('}'))
      return at;
  }
  return std::string_view::npos;
}

Scene read_part(std::string_view part, bool first, bool last, const Job& job) {
  std::string text = first ? "" : R"({"shapes":[)";
  text.reserve(text.size() + part.size() + 1 + simdjson::SIMDJSON_PADDING);
  text += last ? part : part.substr(0, part.rfind(','));
  if (!last) text += "]}";
  return read_padded(text, text.capacity(), job);
}

}  // namespace
}  // namespace json

namespace {

Scene read_json(const std::string& bytes, Job& job) {
  const std::string_view text = without_bom(bytes);
  if (std::optional<Scene> scene = read_in_parts(text, {json::find_cut, json::read_part}, job)) {
    return std::move(*scene);
  }
  try {
    const std::size_t spare = bytes.capacity() - bytes.size();
    if (spare >= simdjson::SIMDJSON_PADDING)
      return json::read_padded(text, text.size() + spare, job);
    const simdjson::padded_string copy(text);
    return json::read_padded(copy, text.size() + simdjson::SIMDJSON_PADDING, job);
  } catch (Error& error) {
    if (error.fault != Fault::invalid) throw;
    // simdjson meets bad syntax as a value of the wrong type, and cannot say where or why.
    try {
      check_json_syntax(text);
    } catch (Error& syntax) {
      syntax.place.pointer = error.place.pointer.value_or("");
      throw;
    }
    if (!error.place.pointer) error.place.pointer = "";
    throw;
  }
}

void locate_in_json(std::string_view /*text*/, const Scene& scene, Place& place) {
  place.pointer = json::pointer_to(scene, place);
}

}  // namespace

const SceneFormat kJsonFormat{read_json, locate_in_json};

}  // namespace pgon
