#include "engine/render/render.h"

#include <array>

#include "api/formats/text.h"
#include "api/operations/picture.h"
#include "api/operations/scene_input.h"
#include "api/operations/table.h"

namespace pgon {
namespace {

// In the order of PictureFormat.
constexpr std::array<std::string_view, 3> kFormats{"png", "ppm", "text"};

Reply run_render(const Request& request, Job& job) {
  const SceneInput input(*request.input(kSceneInput.name), request.options, job);
  const Settings& settings = input.settings();
  const std::int64_t scale = std::min<std::int64_t>(request.options.integer("scale"), 1 << 30);
  job.limits().check_picture(settings.width * scale, settings.height * scale);
  const PictureStyle style{
      PictureFormat(choose("format", request.options.text("format"), kFormats)), settings.origin,
      int(scale)};
  const DisplayList list = input.build(job);
  return {content_type(style.format), draw_picture(list, style, job), input.warnings(list)};
}

}  // namespace

Operation render_operation() {
  return {"render",
          "Draw a scene as a picture",
          {kSceneInput},
          with_scene_options({
              {.name = "format",
               .type = OptionType::choice,
               .fallback = "png",
               .help = "The picture's format; text is coloured blocks for a terminal",
               .choices = {kFormats.begin(), kFormats.end()},
               .terminal_fallback = "text"},
              {"scale", OptionType::integer, "1", "Make each pixel N x N", {}, 1},
          }),
          {content_type(PictureFormat::png), content_type(PictureFormat::ppm),
           content_type(PictureFormat::text)},
          run_render};
}

}  // namespace pgon
