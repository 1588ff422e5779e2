#include "api/grading/pack.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <random>

#include "api/formats/escape.h"
#include "api/formats/json_text.h"
#include "api/grading/assets.h"

namespace pgon {
namespace {

// The seconds after which a platform kills the job and gives no feedback: by default on Gradescope
// and Autolab, and at most on PrairieLearn.
constexpr double kGradescopeSeconds = 600;
constexpr double kPrairieLearnSeconds = 600;
constexpr double kAutolabSeconds = 180;
// Of those, what is left for starting, judging and writing the report.
constexpr double kReserve = 30;

const std::vector<std::string> kDefaultPackages = {"g++", "gcc", "libc6-dev", "make"};

void fill_in(Files& files, std::string_view placeholder, std::string_view text) {
  for (File& file : files) file.bytes = replaced(file.bytes, placeholder, text);
}

// The time that a submission gets in all, on a platform that allows `seconds`.
double total_timeout(const Suite& suite, double seconds) {
  return std::min(suite.config.total_timeout.value_or(seconds), seconds - kReserve);
}

Files common_files(const Autograder& autograder, double seconds) {
  Files files = {{"grade.sh", std::string(asset("platforms/grade.sh")), true}};
  fill_in(files, "@FLAGS@",
          fmt::format("--total-timeout {}{}", total_timeout(autograder.suite, seconds),
                      autograder.options.sandbox ? "" : " --no-sandbox"));
  add_under(files, "suite", autograder.suite_files);
  add_under(files, fmt::format("suite/{}", kFilesFolder), autograder.suite.files);
  add_under(files, "pgon", autograder.program);
  return files;
}

// Version 4 of RFC 9562.
std::string random_uuid() {
  std::random_device random;
  return fmt::format("{:08x}-{:04x}-4{:03x}-{:04x}-{:04x}{:08x}", random(), random() & 0xffff,
                     random() & 0xfff, (random() & 0x3fff) | 0x8000, random() & 0xffff, random());
}

// PrairieLearn runs a question's page through Mustache before it parses the markup.
std::string question_text(std::string_view text) {
  return replaced(markup_line(text), "{", "&#123;");
}

}  // namespace

Files gradescope_files(const Autograder& autograder) {
  std::vector<std::string> packages = autograder.suite.config.packages.value_or(kDefaultPackages);
  for (std::string& package : packages) package = shell_word(package);
  Files scripts = assets_in("platforms/gradescope");
  fill_in(scripts, "@PACKAGES@", fmt::to_string(fmt::join(packages, " ")));
  Files files = common_files(autograder, kGradescopeSeconds);
  files.insert(files.end(), scripts.begin(), scripts.end());
  return files;
}

Files prairielearn_files(const Autograder& autograder) {
  const Suite& suite = autograder.suite;
  const std::string uploads = fmt::to_string(fmt::join(autograder.options.uploads, ","));
  Files files = assets_in("platforms/prairielearn");
  fill_in(files, "@UPLOAD@",
          uploads.empty() ? R"(optional-file-patterns="*")"
                          : fmt::format(R"(file-names="{}")", question_text(uploads)));
  fill_in(files, "@TITLE@", question_text(suite.name));

  const double slowest = suite.config.build_limits.seconds +
                         double(suite.cases.size()) * suite.config.run_limits.seconds;
  const double seconds =
      std::ceil(std::min(slowest, total_timeout(suite, kPrairieLearnSeconds)) + kReserve);
  const nlohmann::ordered_json info = {{"uuid", random_uuid()},
                                       {"title", printable_line(suite.name)},
                                       {"topic", "Rasterization"},
                                       {"type", "v3"},
                                       {"singleVariant", true},
                                       {"gradingMethod", "External"},
                                       {"externalGradingOptions",
                                        {{"image", printable_line(autograder.options.image)},
                                         {"entrypoint", "/grade/tests/run.sh"},
                                         {"timeout", json_number(seconds)},
                                         {"enableNetworking", suite.config.build_limits.network}}}};
  files.push_back({"info.json", info.dump(2) + '\n'});
  add_under(files, "tests", common_files(autograder, seconds));
  return files;
}

Files autolab_files(const Autograder& autograder) {
  Files contents = common_files(autograder, kAutolabSeconds);
  contents.push_back({"run.sh", std::string(asset("platforms/autolab/run.sh")), true});
  Files files;
  add_under(files, "pgon-autograder", std::move(contents));
  return files;
}

File autolab_makefile() {
  return {"autograde-Makefile", std::string(asset("platforms/autolab/Makefile"))};
}

}  // namespace pgon
