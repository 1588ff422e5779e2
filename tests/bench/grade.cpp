#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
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
void run_bare(const fs::path& program, const fs::path& input) {
  const fs::path output = program.parent_path().parent_path() / ".bare.ppm";
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, 0, input.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&streams, 1, output.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0600);
  const std::array<char*, 2> words{const_cast<char*>(program.c_str()), nullptr};
  pid_t pid = 0;
  int status = 1;
  if (posix_spawn(&pid, words[0], &streams, nullptr, words.data(), environ) == 0) {
    waitpid(pid, &status, 0);
  }
  posix_spawn_file_actions_destroy(&streams);
  if (status != 0) throw std::runtime_error("the program failed");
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
            run_bare(course / fmt::format("class/{}/rasterize", n), input);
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
