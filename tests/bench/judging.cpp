// How often the judge is right: on correct programs, on Mesa, and on programs with bugs.

#include <fmt/core.h>

#include <array>
#include <cstdlib>

#include "tests/bench/bench.h"
#include "tests/bench/peers/mesa.h"
#include "tests/surveys/surveys.h"

namespace pgon::bench {
namespace {

using test::SceneKind;

constexpr int kScenes = 1000;
constexpr int kBuggyPrograms = 2000;
constexpr std::array<std::string_view, test::kSceneKinds> kKindNames{
    "integer", "fractional", "tiling", "colors", "depth", "perspective", "blending"};

// None of them is among the tests' seeds.
test::Seeds fresh_seeds(int count, int side = 50) {
  return {100'000 * (1 + seed()), count, side};
}

void list_errors(const test::Survey& survey) {
  if (std::getenv("PGON_BENCH_VERBOSE") == nullptr) return;
  for (const std::string& error : survey.errors) fmt::print(stderr, "{}\n", error);
}

std::string percent(double share, double target) {
  const std::string mark = at_least(share, target);
  return fmt::format("{:.2f}%{}", 100 * share,
                     share < target ? mark.substr(mark.find(' ')) : std::string());
}

void print_passes(std::string_view kind, const test::Survey& survey) {
  list_errors(survey);
  print_row({std::string(kind), std::to_string(survey.pictures), std::to_string(survey.inexact),
             std::to_string(survey.errors.size()), percent(survey.share_right(), 1)});
}

void run_correct() {
  print_header({"scenes", "pictures", "not identical", "failed", "passed"});
  for (int kind = 0; kind < test::kSceneKinds; ++kind) {
    if (!wanted(kKindNames[kind])) continue;
    print_passes(kKindNames[kind], survey_correct_programs(SceneKind(kind), fresh_seeds(kScenes)));
  }
}

// OpenGL shades triangles, so each polygon becomes a fan of them.
Scene as_triangles(Scene scene) {
  Scene fans{.settings = scene.settings};
  for (const Shape& shape : scene.shapes) {
    for (std::uint32_t last = 2; last < shape.points.count; ++last) {
      Shape& triangle = fans.shapes.emplace_back(shape);
      triangle.points = {std::uint32_t(fans.xy.size()), 3};
      if (shape.first_color != kNone) triangle.first_color = std::uint32_t(fans.colors.size());
      for (const std::uint32_t corner : {0U, last - 1, last}) {
        fans.add_point(scene.point(shape.points.first + corner));
        if (shape.first_color == kNone) continue;
        fans.colors.push_back(scene.colors[shape.first_color + corner]);
      }
    }
  }
  return fans;
}

// The viewport reaches far beyond the canvas, so that Mesa has no triangle to clip: it would round
// the new vertices too.
void draw_with_mesa(const Scene& scene) {
  const int side = scene.settings.width;
  glViewport(-side, -side, 3 * side, 3 * side);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  glOrtho(-side, 2 * side, -side, 2 * side, 2, -2);
  glDisable(GL_DITHER);
  (scene.z.empty() ? glDisable : glEnable)(GL_DEPTH_TEST);
  glClearColor(0, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  for (const Shape& shape : scene.shapes) {
    glBegin(GL_TRIANGLES);
    for (std::uint32_t i = 0; i < 3; ++i) {
      const Color color = shape.first_color != kNone ? scene.colors[shape.first_color + i]
                                                     : shape.color.value_or(kWhite);
      const auto [x, y, z, w] = scene.point(shape.points.first + i);
      glColor3f(color.r, color.g, color.b);
      glVertex4d(x, y, z, w);
    }
    glEnd();
    // In one batch with a triangle of no area, llvmpipe sometimes leaves out another.
    glFinish();
  }
}

void run_mesa() {
  print_header({"scenes", "pictures", "not identical", "failed", "passed"});
  for (int kind = 0; kind < int(SceneKind::blending); ++kind) {
    if (!wanted(kKindNames[kind])) continue;
    const test::Seeds seeds = fresh_seeds(kScenes);
    const MesaContext context(seeds.side, seeds.side);
    test::Survey survey;
    for (std::uint32_t seed = seeds.first; seed < seeds.first + seeds.count; ++seed) {
      Scene scene = as_triangles(test::random_scene(SceneKind(kind), seed, seeds.side));
      scene.settings.sample = Sample::center;
      draw_with_mesa(scene);
      const Verdict verdict = test::judge_picture(scene, context.canvas(), {}, Diagnose::no);
      ++survey.pictures;
      survey.inexact += verdict.exact ? 0 : 1;
      if (verdict.pass) continue;
      const WrongPixel& first = verdict.first_wrong[0];
      survey.errors.push_back(fmt::format("seed {}: {} wrong, from ({}, {}), {:08x} for {:08x}",
                                          seed, verdict.pixels.wrong(), first.x, first.y,
                                          first.actual, first.expected));
    }
    print_passes(kKindNames[kind], survey);
  }
}

void run_diagnosis() {
  print_header({"programs", "canvas", "failing pictures", "right", "causes in a reply"});
  for (const int side : {50, 300}) {
    const test::Seeds seeds = fresh_seeds(side == 50 ? kBuggyPrograms : kBuggyPrograms / 10, side);
    for (const auto& [name, mistakes, target] :
         {std::tuple("one-mistake", 1, 0.95), {"two-mistakes", 2, 0.8}, {"unknown-bug", 0, 1}}) {
      if (!wanted(name)) continue;
      const test::Survey survey =
          mistakes > 0 ? survey_buggy_programs(mistakes, seeds) : survey_unknown_bugs(seeds);
      list_errors(survey);
      print_row({name, fmt::format("{0} × {0}", side), std::to_string(survey.pictures),
                 percent(survey.share_right(), target), figure(survey.mean_causes())});
    }
  }
}

const Section kCorrect("correct", "five correct rasterizers before the judge", run_correct);
const Section kMesa("mesa-2d", "Mesa's triangles before the judge, with sample=center", run_mesa);
const Section kDiagnosis("diagnosis", "buggy programs before the judge", run_diagnosis);

}  // namespace
}  // namespace pgon::bench
