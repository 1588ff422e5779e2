#include "api/operations/judging.h"

#include <algorithm>
#include <array>

#include "api/formats/claims_reader.h"
#include "api/formats/plotted_answer.h"
#include "api/formats/settings.h"
#include "api/formats/side_by_side/side_by_side.h"
#include "api/formats/text.h"
#include "engine/core/error.h"
#include "engine/judge/switches.h"
#include "engine/render/dots.h"
#include "engine/render/spans.h"

namespace pgon {
namespace {

// In the order of Match.
constexpr std::array<std::string_view, 3> kMatches{"valid", "pixel", "neighbors"};

OptionSpec or_any(std::string_view setting, std::string_view help) {
  OptionSpec spec = find_option(setting_specs(), setting);
  spec.help = help;
  spec.choices.emplace_back("any");
  return spec;
}

bool is_any(const Options& options, std::string_view setting) {
  return options.given(setting) && options.text(setting) == "any";
}

Criteria criteria_from(const Options& options) {
  Criteria criteria{.tolerance = int(options.integer("tolerance")),
                    .coverage_only = options.text("compare") == "coverage",
                    .any_sample = is_any(options, "sample"),
                    .any_ties = is_any(options, "ties"),
                    .scale = int(options.integer("scale"))};
  if (options.given("match"))
    criteria.match = Match(choose("match", options.text("match"), kMatches));
  if (options.given("slack")) criteria.slack = options.number("slack");
  if (options.given("max_wrong")) criteria.max_wrong = options.integer("max_wrong");
  if (options.given("min_score")) criteria.min_score = options.number("min_score");
  if (options.given("allow")) criteria.allow = parse_mistakes(options.text("allow"));
  for (const Mistake& mistake : criteria.allow) {
    if (!Switches(Variant(mistake)).other_size) continue;
    reject("{} cannot be allowed, as no pixel could be compared; for a larger picture give scale",
           mistake.cause->name);
  }
  return criteria;
}

// The forms that `cause` or `cause:form` stands for.
std::vector<Mistake> forms_named(std::string_view name) {
  const std::size_t colon = name.find(':');
  std::vector<std::string_view> known(catalogue().size());
  std::ranges::transform(catalogue(), known.begin(), &Cause::name);
  const Cause& cause = catalogue()[choose("mistake", name.substr(0, colon), known)];
  std::vector<Mistake> forms;
  known.clear();
  for (const Form& form : cause.forms) {
    forms.push_back({&cause, &form});
    known.emplace_back(form.name);
  }
  if (colon == std::string_view::npos) return forms;
  if (forms.size() == 1) reject("the mistake {} has no forms to choose from", cause.name);
  return {forms[choose(fmt::format("form of {}", cause.name), name.substr(colon + 1), known)]};
}

template <class Visit>
void for_each_name(std::string_view names, const Visit& visit) {
  while (!names.empty()) {
    const std::size_t end = std::min(names.find_first_of(", "), names.size());
    if (end > 0) visit(names.substr(0, end));
    names.remove_prefix(std::min(end + 1, names.size()));
  }
}

}  // namespace

const std::vector<OptionSpec>& judging_options() {
  static const std::vector<OptionSpec> kOptions = with_scene_options({
      {"match",
       OptionType::choice,
       "",
       "valid (for a scene) allows for rounding at edges, pixel (for a picture) does not, and "
       "neighbors accepts an adjacent pixel's colour",
       {kMatches.begin(), kMatches.end()}},
      {"tolerance", OptionType::integer, "1", "Levels that a channel may be off", {}, 0, 255},
      {"slack",
       OptionType::number,
       "",
       "How far an edge may be off, in pixels; 1/256, or the longer side / 32768 if that is more",
       {},
       0,
       4},
      {"compare",
       OptionType::choice,
       "color",
       "Compare colours, or only whether pixels are painted",
       {"color", "coverage"}},
      {"max_wrong", OptionType::integer, "", "Pass with at most this many wrong pixels", {}, 0},
      {"min_score", OptionType::number, "", "Pass with at least this score", {}, 0, 1},
      {"allow", OptionType::text, "",
       "Mistakes that are accepted, between commas; see pgon mistakes"},
      {"scale", OptionType::integer, "1", "The answer is this many times as large", {}, 1, 1 << 20},
      {"view",
       OptionType::choice,
       "pixels",
       "dots: the answer has a big point on each sample, and may be of any size",
       {"pixels", "dots"}},
      or_any("sample", "The point of a pixel that must be inside a shape; any accepts either"),
      or_any("ties", "The sides on which a shape owns samples on its edges; any accepts each"),
  });
  return kOptions;
}

std::vector<Mistake> parse_mistakes(std::string_view names) {
  std::vector<Mistake> mistakes;
  for_each_name(names, [&](std::string_view name) {
    std::ranges::copy(forms_named(name), std::back_inserter(mistakes));
  });
  return mistakes;
}

Variant parse_variant(std::string_view names) {
  Variant variant;
  for_each_name(names,
                [&](std::string_view name) { variant = variant.with(forms_named(name)[0]); });
  return variant;
}

Image read_picture_input(const Input& input, Job& job) {
  return naming(input, [&] { return read_picture(input.bytes, job); });
}

ReferenceInput::ReferenceInput(const Input& input, const Options& options, Job& job)
    : dots_(options.text("view") == "dots") {
  Criteria criteria = criteria_from(options);
  if (dots_) criteria.scale = 1;
  if (!is_picture(input.bytes)) {
    scene_ = std::make_unique<SceneInput>(input, options, job);
    origin_ = scene_->settings().origin;
    sample_ = scene_->settings().sample;
    reference_ =
        std::make_unique<Reference>(scene_->scene(), std::move(criteria), job,
                                    [scene = scene_.get()](const Settings& settings, Job& own) {
                                      return scene->build(settings, own);
                                    });
    return;
  }
  Settings settings;
  apply_settings(settings, options);
  origin_ = settings.origin;
  sample_ = settings.sample;
  Image picture = read_picture_input(input, job);
  if (origin_ == Origin::bottom_left) flip_rows(picture);
  reference_ = std::make_unique<Reference>(
      std::move(picture),
      options.given("background") ? std::optional(to_pixel(settings.background)) : std::nullopt,
      std::move(criteria));
}

Answer ReferenceInput::read_answer(const Input& actual, Job& job) const {
  if (is_picture(actual.bytes)) return answer_from(read_picture_input(actual, job), job);
  return naming(actual, [&] { return draw_plots(actual.bytes, *reference_, job); });
}

Answer ReferenceInput::answer_from(Image picture, Job& job) const {
  if (origin_ == Origin::bottom_left) flip_rows(picture);
  const DotCanvas canvas{reference_->width(), reference_->height(), sample_,
                         reference_->background(), reference_->list()};
  // One that is too small to have a dot for each pixel is of the wrong size.
  if (!dots_ || picture.width < canvas.width || picture.height < canvas.height) {
    return {std::move(picture)};
  }
  return {read_dots(picture, canvas, job)};
}

std::string ReferenceInput::side_by_side(const Answer& answer, const Verdict& verdict,
                                         Job& job) const {
  const Job::Timer timer(job, Stage::encode);
  return encode_side_by_side(*reference_, answer, verdict, origin_, job);
}

AuditReport audit_answer(const SceneInput& scene, const Input* actual, Job& job) {
  Settings settings = scene.settings();
  settings.antialias = 1;
  const DisplayList list = scene.build(settings, job);
  std::vector<Claim> claims;
  if (actual != nullptr) {
    claims = naming(*actual, [&] { return read_claims(actual->bytes, list.shape_count, job); });
  } else {
    const SceneSpans own = find_spans(list, false, job);
    job.reserve(std::int64_t(own.spans.size() * sizeof(Claim)));
    claims.reserve(own.spans.size());
    for (std::uint32_t shape = 0; shape < list.shape_count; ++shape) {
      for (const Span& span : own.of(shape)) claims.push_back({shape, span});
    }
  }
  const Job::Timer timer(job, Stage::raster);
  return audit(list, std::move(claims), job);
}

OptionSpec verdict_format_option(std::vector<std::string_view> formats) {
  return {.name = "format",
          .type = OptionType::choice,
          .fallback = "json",
          .help = "The reply's format",
          .choices = std::move(formats),
          .command_fallback = "text"};
}

Reply verdict_reply(std::string_view format, std::string body, bool pass) {
  if (format == "json") body += '\n';
  return {format == "json"  ? kJsonType
          : format == "png" ? kPngType
                            : kTextType,
          std::move(body),
          {},
          pass ? Reply::Outcome::ok : Reply::Outcome::failed};
}

}  // namespace pgon
