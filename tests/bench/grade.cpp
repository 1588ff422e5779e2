#include <fmt/core.h>

#include <filesystem>
#include <stdexcept>

#include "tests/bench/bench.h"
#include "tests/support/files.h"
#include "tests/support/shell.h"

namespace pgon::bench {
namespace {

namespace fs = std::filesystem;
using test::shell_word;

constexpr int kSubmissions = 100;
constexpr int kCases = 30;
constexpr double kTargetMs = 5;

// With no shell, no limits and no look at the answer.
void run_program(const fs::path& program, const fs::path& input) {
  const fs::path output = program.parent_path().parent_path() / ".bare.ppm";
  run_bare({program}, 0, input, output);
  fs::remove(output);
}

// Programs are built beforehand, since the compiler's time is not pgon's.
void race_class(const std::string& example, const std::string& report, const std::string& verdict) {
  const test::TempDir course;
  run_or_throw(
      fmt::format("pgon suite new hw --seed 1 && cp {}/rasterize.c hw/files && make -sC hw/files"
                  " && for n in $(seq {}); do mkdir -p class/$n; cp hw/files/rasterize class/$n;"
                  " done && rm -r hw/files && for n in $(seq $(($(ls hw/cases | wc -l) + 1)) {});"
                  " do cp hw/cases/concave.pgon hw/cases/again-$n.pgon; done",
                  shell_word(test::source_path("examples/submissions/" + example)), kSubmissions,
                  kCases),
      course.path());
  std::string table;
  const std::vector<double> times = race({
      [&] {
        table =
            run_or_throw(
                fmt::format("pgon grade hw class/* --build '' --jobs 1 --report {}=report", report),
                course.path())
                .out;
      },
      [&] {
        for (int n = 1; n <= kSubmissions; ++n) {
          for (const auto& input : fs::directory_iterator(course / "hw/cases")) {
            run_program(course / fmt::format("class/{}/rasterize", n), input);
          }
        }
      },
  });
  if (table.find(verdict) == std::string::npos) throw std::runtime_error("graded as " + table);
  const double graded = times[0] / (kSubmissions * kCases);
  const double bare = times[1] / (kSubmissions * kCases);
  print_row({example, report, figure(graded), figure(bare), figure(graded - bare),
             at_most((graded - bare) / kTargetMs, 1)});
}

void run_grade() {
  print_header({"submissions", "report", "graded", "bare", "pgon's own", "of the 5 ms allowed"});
  if (wanted("right")) race_class("textbook", "csv", "30/30  100\n");
  if (wanted("wrong")) race_class("greedy-spans", "html", "100: inclusive-right");
  if (wanted("all-wrong")) race_class("upside-down", "html", " 0/30  100: flipped-y");
}

const Section kGrade("grade", "one case among 100 submissions of 30, one job at a time, sandboxed",
                     run_grade);

}  // namespace
}  // namespace pgon::bench
