#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/judge/judge.h"
#include "tests/students/scenes.h"

// The judge on many seeded scenes. The tests ask about a few seeds, and the benchmark about many.

namespace pgon::test {

Verdict judge_picture(const Scene& scene, Image picture, const Criteria& criteria = {},
                      Diagnose diagnose = Diagnose::yes);

bool names(const Verdict& verdict, std::string_view cause);

struct Seeds {
  std::uint32_t first = 0;
  int count = 0;
  int side = 50;  // of the canvas
};

struct Survey {
  int pictures = 0;
  int inexact = 0;                  // pictures that are not identical to the reference
  int causes = 0;                   // named in all replies
  std::vector<std::string> errors;  // a line for each picture that was misjudged

  double share_right() const { return 1 - double(errors.size()) / pictures; }
  double mean_causes() const { return double(causes) / pictures; }
};

// Every correct program on each scene. A fail is an error.
Survey survey_correct_programs(SceneKind kind, Seeds seeds);

// A program with so many of the catalogue's mistakes for each seed, if its picture fails. It is an
// error if a mistake that changes the picture is not named.
Survey survey_buggy_programs(int mistakes, Seeds seeds);

// Noise, another scene's picture, or a bug outside the catalogue. It is an error if a cause is
// named that does not give that very picture.
Survey survey_unknown_bugs(Seeds seeds);

}  // namespace pgon::test
