// `suite new` and `suite check`.

#include <random>

#include "api/formats/escape.h"
#include "api/grading/new_suite.h"
#include "api/grading/suite_check.h"
#include "api/operations/problem.h"
#include "server/cli/commands.h"
#include "server/cli/files.h"
#include "server/cli/grader.h"

namespace pgon {
namespace {

using enum OptionType;

// Small enough to be read back exactly from a flag.
std::uint64_t random_seed() {
  std::random_device random;
  return std::uniform_int_distribution<std::uint64_t>(0, std::uint64_t{1} << 53)(random);
}

int make_suite(const Invocation& call) {
  const std::string& folder = call.arguments[0];
  const std::uint64_t seed = call.flags.given("seed") ? call.flags.integer("seed") : random_seed();
  write_folder(folder, new_suite(parse_topics(call.flags.text("topics")), seed));
  write_output(
      "-", fmt::format("Made {0} with {1} cases. The seed of the hidden ones is {2}.\n"
                       "Give {0}/starter to the students, then run: pgon grade {0} "
                       "submissions/*\n",
                       printable_line(shell_word(folder)), index_suite(folder).cases.size(), seed));
  return 0;
}

int check_suite(const Invocation& call) {
  std::vector<std::string> solutions;
  for (const auto& [name, value] : call.groups[0]) {
    if (name == "solution") solutions.push_back(value);
  }
  Grader grader(call.arguments[0], call.flags);
  const SuiteCheck check{try_mistakes(grader.key(), grader.job()), grader.grade(solutions, {}, {})};
  write_output("-", call.flags.text("format") == "json" ? check.json() : check.text());
  return check.answered() ? 0 : kExitFailed;
}

}  // namespace

Command suite_new_command() {
  static const std::vector<OptionSpec> flags = {
      {"seed", integer, "", "Decides the hidden cases [a random one]", {}, 0, 0x1p53},
      {"topics", text, "flat", "Any of flat, color and depth, with commas between"},
  };
  return {"suite new",
          "Write a ready assignment: cases, rules and a starter in C",
          {{"folder", "A new or empty folder"}},
          {{"Options", flags}},
          make_suite};
}

Command suite_check_command() {
  static const std::vector<OptionSpec> flags = {
      {"solution", text, "", "The folder of a program that is right; may be repeated"},
      {"format", choice, "text", "How to report", {"text", "json"}},
  };
  return {"suite check",
          "Validate a suite and list the mistakes that it catches and misses",
          {{"suite", "The suite's folder"}},
          {{"Options", flags}, running_flags()},
          check_suite};
}

}  // namespace pgon
