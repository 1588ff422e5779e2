#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "api/formats/escape.h"
#include "api/formats/files.h"
#include "api/grading/gradebook.h"
#include "api/grading/pack.h"
#include "engine/core/error.h"
#include "server/cli/commands.h"
#include "server/cli/files.h"
#include "server/cli/grader.h"
#include "server/sandbox/tree.h"
#include "server/system/bundle.h"

namespace pgon {
namespace {

namespace fs = std::filesystem;

// Runs `command` in a folder of `files`, and returns the file ../archive.out that it makes.
std::string archive(const Files& files, std::string_view command) {
  const ScratchFolder scratch(fs::temp_directory_path());
  const std::string contents = scratch.path() + "/contents";
  write_folder(contents, files);
  const std::string script = fmt::format("cd {} && {}", shell_word(contents), command);
  if (std::system(script.c_str()) != 0) {  // NOLINT(bugprone-command-processor): all is quoted
    reject("packing needs the program `{}`, which is missing or failed",
           command.substr(0, command.find(' ')));
  }
  return read_file(scratch.path() + "/archive.out", {.body = std::int64_t{1} << 40});
}

// Those files of the starter that are the students' to write.
std::vector<std::string> starter_uploads(const std::string& path, const Suite& suite) {
  std::vector<std::string> names = list_folder(path + "/starter");
  std::erase_if(names, [&](const fs::path& name) {
    const bool source = name.has_extension() && name.extension() != ".md" &&
                        name.extension() != ".pgon" && name.extension() != ".ppm";
    return !source || std::ranges::count(suite.files, name.native(), &File::name) > 0;
  });
  return names;
}

int pack(const Invocation& call) {
  const Options& flags = call.flags;
  if (!flags.given("for") || !flags.given("output")) {
    reject("say where it goes, as in --for gradescope -o autograder.zip");
  }
  const std::string& path = call.arguments[0];
  const Suite suite = open_valid_suite(path);
  const Autograder autograder{
      suite,
      read_suite_files(path),
      own_bundle(),
      {!flags.boolean("no_sandbox"), flags.text("image"),
       flags.given("upload") ? std::vector{flags.text("upload")} : starter_uploads(path, suite)}};

  const std::string output = flags.text("output");
  if (flags.text("for") == "gradescope") {
    write_output(output, archive(gradescope_files(autograder), "zip -qrX -nw ../archive.out ."));
  } else if (flags.text("for") == "prairielearn") {
    write_folder(output, prairielearn_files(autograder));
  } else {
    const std::string tar = archive(autolab_files(autograder),
                                    "tar -cf ../archive.out --owner=0 --group=0 --numeric-owner *");
    write_folder(output, {autolab_makefile(), {"autograde.tar", tar}});
  }
  return 0;
}

}  // namespace

Command suite_pack_command() {
  using enum OptionType;
  static const std::vector<OptionSpec> flags = {
      {"for", choice, "", "The platform", {"gradescope", "prairielearn", "autolab"}},
      {"output", text, "", "A zip file for Gradescope; a new folder for the others"},
      {"no_sandbox", boolean, "",
       "For an Autolab host without Landlock: run submissions unconfined"},
      {"image", text, "gcc:14", "For PrairieLearn: a Docker image that can build submissions"},
      {"upload", text, "", "For PrairieLearn: the files to hand in, with commas [the starter's]"},
  };
  return {"suite pack",
          "Make an autograder for Gradescope, PrairieLearn or Autolab",
          {{"suite", "The suite's folder"}},
          {{"Options", flags}},
          pack};
}

}  // namespace pgon
