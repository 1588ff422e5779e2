#include "api/formats/picture_writer.h"
#include "api/formats/side_by_side/side_by_side.h"
#include "api/formats/verdict_writer.h"
#include "api/operations/judging.h"
#include "api/operations/table.h"

namespace pgon {
namespace {

// A smaller picture is read before another thread could start.
constexpr std::size_t kLargePicture = 4096;

std::string draw_panel(std::string_view panel, const ReferenceInput& input, const Answer& answer,
                       const Verdict& verdict, Job& job) {
  if (panel == "all") return input.side_by_side(answer, verdict, job);
  const PictureStyle style{.origin = input.origin(), .alpha = true};
  if (panel == "expected") return encode_picture(*verdict.expected, style, job);
  const std::optional<Image> cells = reduced_answer(input.reference(), answer);
  return encode_picture(cells ? *cells : answer.image, style, job);
}

std::string json_reply(const Verdict& verdict, const Options& options, Origin origin,
                       const Job& job) {
  std::string json = verdict_json(verdict);
  if (options.boolean("marks")) {
    json.insert(json.size() - 1, R"(,"marks":)" + marks_json(verdict, origin, job));
  }
  return json;
}

Reply run_diff(const Request& request, Job& job) {
  const Input& actual = *request.input("actual");
  std::optional<ReferenceInput> input;
  std::optional<Image> picture;
  const bool at_once = actual.bytes.size() >= kLargePicture && is_picture(actual.bytes);
  job.parallel_for(at_once ? 2 : 1, [&](int task, int /*slot*/) {
    if (task == 0) {
      input.emplace(*request.input("reference"), request.options, job).reference().prepare(job);
    } else {
      picture = read_picture_input(actual, job);
    }
  });
  const Answer answer =
      picture ? input->answer_from(std::move(*picture), job) : input->read_answer(actual, job);
  const std::string format = request.options.text("format");
  const std::string panel = request.options.text("panel");
  const Verdict verdict = [&] {
    const Job::Timer timer(job, Stage::raster);
    return judge(input->reference(), answer, job, Diagnose(format != "png" || panel == "all"));
  }();

  Reply reply =
      verdict_reply(format,
                    format == "json"   ? json_reply(verdict, request.options, input->origin(), job)
                    : format == "text" ? verdict_text(verdict)
                                       : draw_panel(panel, *input, answer, verdict, job),
                    verdict.pass);
  if (input->scene() != nullptr)
    reply.warnings = input->scene()->warnings(*input->reference().list());
  return reply;
}

}  // namespace

Operation diff_operation() {
  std::vector<OptionSpec> options{
      verdict_format_option({"json", "text", "png"}),
      kCheckOption,
      {"marks", OptionType::boolean, "false",
       "In JSON, add the spans of all wrong and excused pixels"},
      {"panel",
       OptionType::choice,
       "all",
       "In a PNG, show only this picture, as it was compared",
       {"all", "expected", "actual"}},
  };
  options.insert(options.end(), judging_options().begin(), judging_options().end());
  return {"diff",
          "Judge a picture against a scene or a picture, and name the mistake in it",
          {{"reference", "A scene, or a picture: PNG, PBM, PGM, PPM, BMP or TGA"},
           {"actual", "The picture to judge, or a plot list with lines x y r g b"}},
          std::move(options),
          {kJsonType, kTextType, kPngType},
          run_diff};
}

}  // namespace pgon
