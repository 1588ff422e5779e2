#include "engine/render/render.h"

#include <algorithm>
#include <array>

#include "api/formats/text.h"
#include "api/operations/judging.h"
#include "api/operations/picture.h"
#include "api/operations/scene_input.h"
#include "api/operations/table.h"
#include "engine/core/error.h"
#include "engine/render/dots.h"
#include "engine/render/false_colors.h"

namespace pgon {
namespace {

// In the order of PictureFormat.
constexpr std::array<std::string_view, 3> kFormats{"png", "ppm", "text"};

enum class View { pixels, dots, ids, depth };
constexpr std::array<std::string_view, 4> kViews{"pixels", "dots", "ids", "depth"};

std::int64_t scale_of(const Options& options, View view, const Settings& settings, const Job& job) {
  if (view == View::dots && !options.given("scale")) {
    return default_dot_scale(settings.width, settings.height, job.limits());
  }
  return std::min<std::int64_t>(options.integer("scale"), 1 << 30);
}

std::string draw_dots(const Image& pixels, const DisplayList& list, PictureStyle style, Job& job) {
  const int scale = std::exchange(style.scale, 1);
  const std::unique_ptr<PictureWriter> writer = make_picture_writer(style, job);
  render_dots(pixels, list, scale, *writer, job);
  return writer->finish();
}

std::string draw_view(DisplayList& list, View view, PictureStyle style, Job& job) {
  style.alpha = list.background.a < 1;
  if (view == View::dots) return draw_dots(render_image(list, job), list, style, job);
  if (view == View::ids) color_by_shape(list);
  if (view == View::depth) color_by_depth(list, job);
  return draw_picture(list, style, job);
}

Reply draw_variant(const SceneInput& input, const Variant& variant, View view, PictureStyle style,
                   Job& job) {
  if (view != View::pixels && view != View::dots) reject("variant needs view=pixels or view=dots");
  const Reference reference(input.scene(), {}, job, [&](const Settings& settings, Job& own) {
    return input.build(settings, own);
  });
  const DisplayList& list = *reference.list();
  const Image image = reference.draw(variant, job);
  job.limits().check_picture(std::int64_t{image.width} * style.scale,
                             std::int64_t{image.height} * style.scale);
  if (view == View::dots && image.width != reference.width())
    reject("wrong-size needs view=pixels");
  style.alpha =
      (view == View::dots && list.background.a < 1) ||
      std::ranges::any_of(image.pixels, [](Pixel pixel) { return channel_of(pixel, 3) < 255; });
  return {
      content_type(style.format),
      view == View::dots ? draw_dots(image, list, style, job) : encode_picture(image, style, job),
      input.warnings(list)};
}

Reply run_render(const Request& request, Job& job) {
  const SceneInput input(*request.input(kSceneInput.name), request.options, job);
  const auto view = View(choose("view", request.options.text("view"), kViews));
  Settings settings = input.settings();
  // A mean of ids or of depths would stand for nothing.
  if (view == View::ids || view == View::depth) settings.antialias = 1;
  const std::int64_t scale = scale_of(request.options, view, settings, job);
  job.limits().check_picture(settings.width * scale, settings.height * scale);
  const PictureStyle style{
      PictureFormat(choose("format", request.options.text("format"), kFormats)), settings.origin,
      int(scale)};
  if (request.options.given("variant")) {
    return draw_variant(input, parse_variant(request.options.text("variant")), view, style, job);
  }
  DisplayList list = input.build(settings, job, Unseen::left_out);
  return {content_type(style.format), draw_view(list, view, style, job), input.warnings(list)};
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
              {"view",
               OptionType::choice,
               "pixels",
               "dots is a big point on each covered sample, with the outlines on top; ids gives "
               "each shape a colour; depth is grey, near is white",
               {kViews.begin(), kViews.end()}},
              {"scale",
               OptionType::integer,
               "1",
               "Make each pixel N x N; dots chooses its own unless this is given",
               {},
               1},
              {"variant", OptionType::text, "",
               "Draw with these mistakes, between commas; see pgon mistakes"},
          }),
          {content_type(PictureFormat::png), content_type(PictureFormat::ppm),
           content_type(PictureFormat::text)},
          run_render};
}

}  // namespace pgon
