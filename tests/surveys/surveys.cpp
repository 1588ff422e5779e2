#include "tests/surveys/surveys.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <random>

#include "tests/students/students.h"

namespace pgon::test {
namespace {

using Random = std::mt19937;

template <class Range>
auto pick(const Range& range, Random& random) {
  return range[random() % std::size(range)];
}

std::string causes_of(const Verdict& verdict) {
  std::string text;
  for (const NamedCause& named : verdict.diagnosis) text += " " + named.mistake.name();
  return fmt::format("{} wrong, {:.2f} explained by{}", verdict.pixels.wrong(), verdict.explained,
                     text.empty() ? " nothing" : text);
}

// The students' programs keep the canvas and the default ties.
const Cause& pick_cause(Random& random) {
  for (;;) {
    const Cause& cause = catalogue()[random() % catalogue().size()];
    if (cause.name != "wrong-size" && cause.name != "top-left-ties") return cause;
  }
}

// One on which the bugs can show; else of any kind.
Scene scene_for(const Bugs& bugs, std::uint32_t seed, int side, Random& random) {
  using enum SceneKind;
  const auto has = [&](Topic topic) {
    return std::ranges::any_of(bugs, [&](const auto& bug) {
      const Cause* const cause = find_cause(bug.first);
      return cause != nullptr && cause->topic == topic;
    });
  };
  SceneKind kind =
      pick(std::array{integer, integer, fractional, fractional, tiling, colors, depth, blending},
           random);
  if (has(Topic::color)) kind = colors;
  if (has(Topic::depth)) kind = depth;
  if (bugs.contains("affine-interpolation")) kind = perspective;
  Scene scene = random_scene(kind, seed, side);
  if (bugs.contains("sample-corner")) scene.settings.sample = Sample::center;
  return scene;
}

Image noise(int side, Random& random) {
  Image picture(side, side);
  const bool sparse = random() % 2 == 0;
  for (Pixel& pixel : picture.pixels) {
    pixel = make_pixel(0, 0, 0) | (sparse && random() % 4 != 0 ? 0 : Pixel(random()));
  }
  return picture;
}

void count(const Verdict& verdict, Survey& survey) {
  ++survey.pictures;
  survey.inexact += verdict.exact ? 0 : 1;
  survey.causes += int(verdict.diagnosis.size());
}

}  // namespace

Verdict judge_picture(const Scene& scene, Image picture, const Criteria& criteria,
                      Diagnose diagnose) {
  Job job;
  return judge(Reference(scene, criteria, job), {std::move(picture)}, job, diagnose);
}

bool names(const Verdict& verdict, std::string_view cause) {
  return std::ranges::any_of(verdict.diagnosis, [&](const NamedCause& named) {
    return named.mistake.cause->name == cause;
  });
}

Survey survey_correct_programs(SceneKind kind, Seeds seeds) {
  Survey survey;
  for (std::uint32_t seed = seeds.first; seed < seeds.first + seeds.count; ++seed) {
    Scene scene = random_scene(kind, seed, seeds.side);
    if (seed % 4 == 3) scene.settings.sample = Sample::center;
    if (seed % 5 == 4) scene.settings.fill_rule = FillRule::nonzero;
    Job job;
    const Reference reference(scene, {}, job);
    for (const Student& student : correct_students()) {
      const Verdict verdict = judge(reference, {student.draw(scene)}, job, Diagnose::no);
      count(verdict, survey);
      if (verdict.pass) continue;
      const WrongPixel& first = verdict.first_wrong[0];
      survey.errors.push_back(fmt::format("seed {}, {}: {} wrong, from ({}, {})", seed,
                                          student.name, verdict.pixels.wrong(), first.x, first.y));
    }
  }
  return survey;
}

Survey survey_buggy_programs(int mistakes, Seeds seeds) {
  Survey survey;
  for (std::uint32_t seed = seeds.first; seed < seeds.first + seeds.count; ++seed) {
    Random random(seed * 8 + mistakes);
    Bugs bugs;
    while (std::ssize(bugs) < mistakes) {
      const std::string_view name = pick_cause(random).name;
      bugs.emplace(name, random() % 120);
    }
    const auto style = Style(random() % 2);
    const Scene scene = scene_for(bugs, seed, seeds.side, random);
    const Image picture = draw_with_bugs(scene, style, bugs);
    const Verdict verdict = judge_picture(scene, picture);
    if (verdict.pass) continue;
    count(verdict, survey);
    std::string made;
    bool missed = verdict.diagnosis.empty();
    for (const auto& [name, way] : bugs) {
      made += fmt::format(" {}/{}", name, way);
      Bugs others = bugs;
      others.erase(name);
      missed = missed || (!names(verdict, name) && draw_with_bugs(scene, style, others) != picture);
    }
    if (missed)
      survey.errors.push_back(fmt::format("seed {},{}: {}", seed, made, causes_of(verdict)));
  }
  return survey;
}

Survey survey_unknown_bugs(Seeds seeds) {
  Survey survey;
  for (std::uint32_t seed = seeds.first; seed < seeds.first + seeds.count; ++seed) {
    Random random(seed * 8);
    const std::string_view bug = seed % 8 == 0   ? "noise"
                                 : seed % 8 == 1 ? "unrelated"
                                                 : pick(uncatalogued_bugs(), random);
    const Scene scene = scene_for({}, seed, seeds.side, random);
    const auto style = Style(random() % 2);
    const Verdict verdict = judge_picture(
        scene, bug == "noise" ? noise(seeds.side, random)
               : bug == "unrelated"
                   ? draw_with_bugs(scene_for({}, ~seed, seeds.side, random), style, {})
                   : draw_with_bugs(scene, style, {{std::string(bug), 0}}));
    if (verdict.pass) continue;
    count(verdict, survey);
    if (verdict.diagnosis.empty() || verdict.explained == 1) continue;
    survey.errors.push_back(fmt::format("seed {}, {}: {}", seed, bug, causes_of(verdict)));
  }
  return survey;
}

}  // namespace pgon::test
