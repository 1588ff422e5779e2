#include <fmt/core.h>
#include <png.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <random>
#include <stdexcept>

#include "api/formats/picture_reader.h"
#include "api/formats/scene_formats.h"
#include "tests/bench/bench.h"
#include "tests/bench/engine.h"
#include "tests/bench/workloads.h"
#include "tests/students/students.h"
#include "tests/support/files.h"
#include "tests/support/png.h"
#include "tests/support/server.h"
#include "tests/support/shell.h"

namespace pgon::bench {
namespace {

// As most programs write it: libpng's defaults, three channels.
std::string as_png(const Image& picture) {
  const std::string rgb = test::rgb_bytes(picture.pixels);
  png_image header{.version = PNG_IMAGE_VERSION,
                   .width = png_uint_32(picture.width),
                   .height = png_uint_32(picture.height),
                   .format = PNG_FORMAT_RGB};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
  std::string file(size, '\0');
  png_image_write_to_memory(&header, file.data(), &size, 0, rgb.data(), 0, nullptr);
  file.resize(size);
  return file;
}

// A workload's scene, a correct student's picture of it, and pictures with a bug.
struct Files {
  explicit Files(std::string_view name) {
    const std::string text = to_json(make_workload(name));
    test::write_file(folder / "scene.json", text);
    Job job;
    scene = kJsonFormat.read(text, job);
    fill(scene, exact);
    test::write_file(folder / "exact.png", as_png(exact));
    test::write_file(folder / "right.png", as_png(test::correct_students()[0].draw(scene)));
  }

  void write_buggy(const std::string& bug) const {
    test::write_file(folder / "wrong.png",
                     as_png(test::draw_with_bugs(scene, test::Style::stepping, {{bug, 0}})));
  }
  std::string path(std::string_view name) const { return folder / name; }

  Scene scene;  // of plain polygons, which are all that the students draw
  Image exact;
  test::TempDir folder;
};

std::function<void()> command(std::vector<std::string> words, int exit_code) {
  return [words = std::move(words), exit_code] { run_bare(words, exit_code); };
}

std::function<void()> pgon_diff(const Files& files, std::string_view reference,
                                std::string_view actual, int exit_code) {
  return command({test::build_path("pgon"), "diff", files.path(reference), files.path(actual),
                  "--max-seconds", "100"},
                 exit_code);
}

// The native program, without the Node.js script that npm puts in front of it.
std::string find_odiff() {
  for (const auto& entry :
       std::filesystem::directory_iterator(test::build_path("odiff/node_modules/@odiff"))) {
    if (std::filesystem::exists(entry.path() / "odiff")) return entry.path() / "odiff";
  }
  throw std::runtime_error("odiff is not installed; ./run bench installs it");
}

void run_odiff() {
  constexpr int kOdiffDiffers = 22;
  print_header({"pictures", "pgon", "odiff", "ratio"});
  for (const std::string_view name : {"tangle", "mesh"}) {
    if (!wanted(name)) continue;
    const Files files(name);
    files.write_buggy("span-too-long");
    for (const bool same : {true, false}) {
      const std::string_view actual = same ? "exact.png" : "wrong.png";
      const std::vector<double> times =
          race({pgon_diff(files, "exact.png", actual, same ? 0 : 1),
                command({find_odiff(), files.path("exact.png"), files.path(actual)},
                        same ? 0 : kOdiffDiffers)});
      print_row({fmt::format("{}, {}", name, same ? "equal" : "different"), figure(times[0]),
                 figure(times[1]), at_least(times[1] / times[0], 1)});
    }
  }
}

void run_valid() {
  print_header({"workload", "excused pixels", "diff", "decode + render", "ratio"});
  for (const std::string_view name : kWorkloads) {
    if (!wanted(name)) continue;
    const Files files(name);
    const std::string text = test::read_file(files.path("scene.json"));
    const std::string picture = test::read_file(files.path("right.png"));
    std::string reply;
    Image canvas;
    const std::vector<double> times = race({[&] { reply = operate("diff", {text, picture}); },
                                            [&] {
                                              Job job;
                                              read_picture(picture, job);
                                              fill(kJsonFormat.read(text, job), canvas);
                                            }});
    if (!reply.starts_with(R"({"pass":true)")) throw std::runtime_error("a fail: " + reply);
    constexpr std::string_view kKey = R"("excused":)";
    print_row({std::string(name),
               std::to_string(std::stoi(reply.substr(reply.find(kKey) + kKey.size()))),
               figure(times[0]), figure(times[1]), at_most(times[0] / times[1], 2)});
  }
}

void run_failing() {
  print_header({"workload", "bug", "failing", "passing", "ratio"});
  for (const std::string_view name : {"class", "tangle", "soup", "mesh"}) {
    if (!wanted(name)) continue;
    const Files files(name);
    for (const std::string bug : {"span-too-long", "flipped-y", "step-before-fill", "dropouts"}) {
      files.write_buggy(bug);
      const std::vector<double> times = race({pgon_diff(files, "scene.json", "wrong.png", 1),
                                              pgon_diff(files, "scene.json", "right.png", 0)});
      const std::string said =
          test::shell("pgon diff scene.json wrong.png", files.folder.path()).out;
      print_row({std::string(name), bug + (said.find(bug) != std::string::npos ? "" : " (unnamed)"),
                 figure(times[0]), figure(times[1]),
                 at_most(times[0] / times[1], name == "class" ? 3 : 10)});
    }
  }
}

// Red is 128 levels off. So are green and blue, unless they are noise.
Image recolored(Image picture, bool noise) {
  std::mt19937 random(seed());
  for (Pixel& pixel : picture.pixels) {
    pixel ^= make_pixel(128, noise ? random() % 256 : 128, noise ? random() % 256 : 128, 0);
  }
  return picture;
}

Image another_scene(const Image& picture) {
  const int across = picture.height / 2;
  Image other;
  fill(to_scene(scatter(picture.width, picture.height, 30, 5, across, false)), other);
  return other;
}

void run_all_wrong() {
  print_header({"workload", "picture", "wrong pixels", "curl", "command", "passing", "ratio"});
  const test::TestServer server;
  for (const std::string_view name : {"class", "tangle", "soup", "mesh"}) {
    if (!wanted(name)) continue;
    const Files files(name);
    const std::string fetch = fmt::format(
        "curl -qsSf -F reference=@scene.json -F actual=@wrong.png {}/v1/diff", server.url());
    for (const auto& [kind, picture] : {std::pair("other colours", recolored(files.exact, false)),
                                        {"noise", recolored(files.exact, true)},
                                        {"another scene", another_scene(files.exact)}}) {
      test::write_file(files.path("wrong.png"), as_png(picture));
      std::string reply;
      const std::vector<double> times =
          race({[&] { reply = run_or_throw(fetch, files.folder.path()).out; },
                pgon_diff(files, "scene.json", "wrong.png", 1),
                pgon_diff(files, "scene.json", "right.png", 0)});
      const double wrong = nlohmann::json::parse(reply).at("pixels").at("wrong");
      print_row({std::string(name), kind,
                 fmt::format("{:.2f}%", 100 * wrong / double(files.exact.pixels.size())),
                 figure(times[0]), figure(times[1]), figure(times[2]),
                 at_most(times[1] / times[2], name == "class" ? 3 : 10)});
    }
  }
}

const Section kAllWrong("all-wrong", "diff of a picture in which every pixel is wrong",
                        run_all_wrong);
const Section kOdiff("odiff", "diff of two 1080p PNGs, whole command", run_odiff);
const Section kValid("valid", "match=valid on a correct program's picture, one thread", run_valid);
const Section kFailing("failing",
                       "a failing diff with diagnosis against a passing one, whole command",
                       run_failing);

}  // namespace
}  // namespace pgon::bench
