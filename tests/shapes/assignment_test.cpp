// The classic assignment: its program, and its pictures of dots before the judge.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/shapes/asking.h"
#include "tests/support/files.h"
#include "tests/support/png.h"
#include "tests/support/shell.h"

namespace pgon::test {
namespace {

using Json = nlohmann::json;

constexpr int kSide = 50;

std::string assignment() {
  return read_file(source_path("examples/assignment.pgon"));
}

TEST(DiffOfDots, GivesTheVerdictOfThePlainPicture) {
  for (const char* variant : {"inclusive-right", "truncated-x"}) {
    const auto verdict = [&](const char* view) {
      const std::string picture =
          ask("render", {assignment()}, {{"view", view}, {"variant", variant}});
      return Json::parse(ask("diff", {assignment(), picture}, {{"view", view}}));
    };
    EXPECT_EQ(verdict("dots"), verdict("pixels"));
    EXPECT_EQ(verdict("dots")["diagnosis"][0]["cause"], variant);
  }
}

// As OpenGL draws points in a window: squares, here on a grid that has no whole number of pixels.
std::string square_points(const DecodedPng& pixels, int width, int height, double offset) {
  std::string body(std::size_t{3} * width * height, '\0');
  for (int i = 0; i < kSide * kSide; ++i) {
    const int row = i / kSide;
    const int left = int((i % kSide + offset) * width / kSide) - 3;
    const int top = int((row + offset) * height / kSide) - 3;
    for (int y = std::max(top, 0); y < std::min(top + 7, height); ++y) {
      for (int x = std::max(left, 0); x < std::min(left + 7, width); ++x) {
        for (int c = 0; c < 3; ++c) {
          body[3 * (y * width + x) + c] = char(channel_of(pixels.pixels[i], c));
        }
      }
    }
  }
  return fmt::format("P6 {} {} 255\n{}", width, height, body);
}

TEST(DiffOfDots, ReadsAnotherProgramsPointsAtCornersOrCentres) {
  for (const char* sample : {"corner", "center"}) {
    RawOptions options{{"origin", "top-left"}, {"sample", sample}};
    const std::string plain = ask("render", {assignment()}, options);
    options.emplace_back("view", "dots");
    for (const double offset : {0.0, 0.5}) {
      const std::string window = square_points(decode_png(plain), 640, 480, offset);
      for (const std::string& reference : {assignment(), plain}) {
        EXPECT_EQ(Json::parse(ask("diff", {reference, window}, options))["exact"], true)
            << sample << ' ' << offset;
      }
    }
  }
}

TEST(DiffOfDots, FailsAPictureSmallerThanTheCanvas) {
  const std::string small = ask("render", {assignment()}, {{"width", "49"}});
  const Json verdict = Json::parse(ask("diff", {assignment(), small}, {{"view", "dots"}}));
  EXPECT_EQ(verdict["diagnosis"][0]["cause"], "wrong-size");
}

TEST(AssignmentProgram, PlotsTheScenesPixels) {
  const std::string program = shell_word(build_path("my_polygon"));
  EXPECT_EQ(shell(program, ".", "3 1 0 0.2\n1 1\n1 3\n3 1\n").out,
            "polygon\n1 1 1 0 0.2\n2 1 1 0 0.2\n1 2 1 0 0.2\n");
  const std::string plots = shell(program, ".", assignment()).out;
  EXPECT_EQ(Json::parse(ask("diff", {assignment(), plots}))["exact"], true);
  EXPECT_EQ(shell(program, ".", "3\n1 1\n").err, "my_polygon: the last polygon lacks vertices\n");
}

}  // namespace
}  // namespace pgon::test
