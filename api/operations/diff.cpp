#include "api/formats/verdict_writer.h"
#include "api/operations/judging.h"
#include "api/operations/table.h"

namespace pgon {
namespace {

// A smaller picture is read before another thread could start.
constexpr std::size_t kLargePicture = 4096;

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
  const Verdict verdict = [&] {
    const Job::Timer timer(job, Stage::raster);
    return judge(input->reference(), answer, job);
  }();

  const std::string format = request.options.text("format");
  Reply reply = verdict_reply(format,
                              format == "json"   ? verdict_json(verdict)
                              : format == "text" ? verdict_text(verdict)
                                                 : input->side_by_side(answer, verdict, job),
                              verdict.pass);
  if (input->scene() != nullptr)
    reply.warnings = input->scene()->warnings(*input->reference().list());
  return reply;
}

}  // namespace

Operation diff_operation() {
  std::vector<OptionSpec> options{verdict_format_option({"json", "text", "png"}), kCheckOption};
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
