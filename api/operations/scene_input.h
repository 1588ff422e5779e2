#pragma once

#include <functional>
#include <vector>

#include "api/operations/operation.h"
#include "engine/core/error.h"
#include "engine/render/build.h"

// What every operation that takes a scene shares.

namespace pgon {

// `own`, then the scene settings, `input` and `case`. One of `own` replaces its namesake.
std::vector<OptionSpec> with_scene_options(std::vector<OptionSpec> own);

// The `input` option of an operation that also takes batches; see `for_each_scene`.
OptionSpec batch_input_option();

inline constexpr InputSpec kSceneInput{"scene", "The scene: .pgon text, JSON or Wavefront OBJ"};

// Calls `read`, and gives any Error the input's name.
template <class Read>
auto naming(const Input& input, const Read& read) {
  try {
    return read();
  } catch (Error& error) {
    error.place.source = input.source();
    throw;
  }
}

// An input read as a scene, with the request's settings over the file's. A setting's value that an
// operation added, such as `sample=any`, is left to that operation.
class SceneInput {
 public:
  // `input` must outlive this.
  SceneInput(const Input& input, const Options& options, Job& job);

  const Scene& scene() const { return scene_; }
  const Settings& settings() const { return scene_.settings; }

  // Errors give the line or the pointer.
  DisplayList build(const Settings& settings, Job& job,
                    Unseen unseen = Unseen::off_canvas_kept) const;
  DisplayList build(Job& job) const { return build(settings(), job); }

  // Each top-level shape's `name`. If none has one, the list may be empty.
  std::vector<std::string_view> shape_names() const;

  // What the user should hear about this list.
  std::vector<std::string> warnings(const DisplayList& list) const;

 private:
  const Input& input_;
  const struct SceneFormat* format_;
  Scene scene_;
};

// Runs `reply_to` on the request's scene or, under `input=ndjson`, on each of its lines.
Reply for_each_scene(const Request& request, Job& job,
                     const std::function<Reply(const SceneInput&, Job&)>& reply_to);

// The settings under which each polygon of a scene is one item, at its own size.
Settings whole_polygons(Settings settings);

}  // namespace pgon
