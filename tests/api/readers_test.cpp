#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "api/formats/scene_formats.h"
#include "api/formats/text.h"
#include "tests/support/asking.h"
#include "tests/support/png.h"

namespace pgon::test {
namespace {

using testing::HasSubstr;

// The triangle (1, 1) (1, 5) (5, 1) on the default canvas.
constexpr std::string_view kTriangleSpans =
    R"({"width":50,"height":50,"shapes":[{"index":0,"pixels":10,)"
    R"("spans":[[1,1,5],[2,1,4],[3,1,3],[4,1,2]]}]})"
    "\n";

std::string as_utf16(std::string_view ascii) {
  std::string bytes = "\xff\xfe";
  for (const char c : ascii) bytes += {c, '\0'};
  return bytes;
}

TEST(Readers, FilesAsPeopleSaveThemReadTheSame) {
  const std::vector<std::string> files{
      "3 1 0 0\n1 1\n1 5\n5 1\n",
      "3 1 0 0\r\n1 1\r\n1 5\r\n5 1",
      "3 1 0 0\r1 1\r1 5\r5 1\r",
      "\xef\xbb\xbf# r\xe9\xff\n\n 3\t1.0 0 0 # red\n1 1 \n# between\n\n1\t5#x\n5\302\2401\n\x1a",
      "3 +1 .0 0.\n+1 1.\n1e0 .5e1\n5.000 10E-1\n",
      "3\n1 1 1 0 0\n1 5 1 0 0\n5 1 1 0 0\n",
      "3 1 0 0 1\n1 1 7\n1 5 8\n5 1 9\n",
      "3 1 0 0\n2 2 0 2\n3 15 0 3\n2.5 0.5 0 0.5\n",
      as_utf16("3 1 0 0\r\n1 1\r\n1 5\r\n5 1\r\n"),
      R"({"shapes":[{"points":[[1,1],[1,5],[5,1]],"color":[1,0,0]}]})",
      std::string(
          "\xef\xbb\xbf \r\n{\"shapes\": [{\"color\": \"FF0000\", \"type\": \"Polygon\",\r\n") +
          "\"contours\": [[[1.0, 1e0], [1, 5], [5, 1]]]}], \"width\": 50.0}\r\n",
      R"({"shapes":[{"\u0070oints":[[1,1],[1,5],[5,1]],"color":"\u0023ff0000ff"}]})",
      as_utf16(R"({"shapes":[{"points":[[1,1],[1,5],[5,1]],"color":"#ff0000"}]})"),
  };
  for (const std::string& file : files) {
    EXPECT_EQ(ask("spans", file), kTriangleSpans) << file;
    EXPECT_EQ(decode_png(ask("render", file)).at(2, 2), 0xff0000ff) << file;
  }
}

TEST(Readers, NumbersAreTheNearestDoubles) {
  std::mt19937_64 random(1);
  const auto digits = [&](int most) {
    std::string text(1 + random() % most, '0');
    for (char& digit : text) digit = char('0' + random() % 10);
    return text;
  };
  for (int i = 0; i < 20'000; ++i) {
    std::string text = fmt::format("{}{}", i % 2 == 0 ? "" : "-", random() % (i % 3 ? 2000 : ~0U));
    if (i % 5 != 0) text += "." + digits(i % 7 == 0 ? 25 : 7);
    if (i % 11 == 0) text += fmt::format("e{}", int(random() % 40) - 20);
    const double expected = std::strtod(text.c_str(), nullptr);
    Job job;
    ASSERT_EQ(kPgonFormat.read(fmt::format("1\n{} 0\n", text), job).xy[0].x, expected) << text;
    ASSERT_EQ(
        kJsonFormat.read(fmt::format(R"({{"shapes":[{{"points":[[{},0]]}}]}})", text), job).xy[0].x,
        expected)
        << text;
  }
}

TEST(Readers, HexColorsTakeOnlyHexDigits) {
  for (int byte = 0; byte < 256; ++byte) {
    for (const std::size_t place : {1, 4, 6, 8}) {
      std::string text = "#00000000";
      text[place] = char(byte);
      if (std::isxdigit(byte) == 0) {
        EXPECT_THROW(parse_color(text), Error) << byte;
        continue;
      }
      const auto expected = Pixel(std::stoul(text.substr(1), nullptr, 16));
      EXPECT_EQ(to_pixel(parse_color(text)), __builtin_bswap32(expected)) << text;
    }
  }
}

TEST(Pgon, FaultsNameTheLineAndTheCause) {
  const std::vector<std::tuple<std::string, int, std::string>> faults{
      {"3\n0 0\n1 1\n2 0\n4\n0 0\n1 1\n2 0\n", 5, "polygon 2 declares 4 vertices but has 3"},
      {"4\n0 0\n1 1\n2 0\n3 1 0 0\n0 0\n1 1\n2 0\n", 1, "declares 4 vertices but has 3"},
      {"3\n0 0\n1 1\n2 0\n3 3\n", 5, "but has more"},
      {"3\n0 0\n1,5 1\n2 0\n", 3, "comma"},
      {"3\n0 0\nnan 1\n2 0\n", 3, "'nan' is not a finite number"},
      {"3\n0 0\n1 1\n2 -inf\n", 4, "not a finite number"},
      {"3\n0 0\n1 1e999\n2 0\n", 3, "not a finite number"},
      {"3\n0 0\n1 1.2.3\n2 0\n", 3, "'1.2.3' is not a finite number"},
      {"3\n0 0\n1 -\n2 0\n", 3, "'-' is not a finite number"},
      {"3\n0 0\n1 .\n2 0\n", 3, "'.' is not a finite number"},
      {"3 255 0 0\n0 0\n1 1\n2 0\n", 1, "0..255"},
      {"3\n0 0\n1 1 1\n2 0\n", 3, "position columns"},
      {"3\n0 0 0 1\n1 1 0 0\n2 0 0 1\n", 3, "w must be positive"},
      {"# a\r\n3\r\n0 0\r\n\r\n1000001 1\r\n2 0\r\n", 5, "outside -1000000..1000000"},
      {"\n# pgon: widht=3\n3\n0 0\n1 1\n2 0\n", 2, "did you mean 'width'"},
      {"# pgon: sample=centre\n3\n0 0\n1 1\n2 0\n", 1, "did you mean 'center'"},
      {"// a scene\n{\"shapes\": []}\n", 1, "JSON begins with { and has no comments"},
      {"# only\n# comments\n", 0, "no polygon"},
      {"# triangle3 1 0 01 11 55 1", 0, "--data-binary"},
      {"4000000000\n0 0\n", 1, "declares 4000000000 vertices but has 1"},
  };
  for (const auto& [scene, line, cause] : faults) {
    const Error error = refusal_of(scene);
    EXPECT_EQ(error.fault, Fault::invalid) << scene;
    EXPECT_EQ(error.place.line, line) << scene;
    EXPECT_THAT(error.what(), HasSubstr(cause)) << scene;
  }
}

TEST(Json, FaultsNameThePointerAndTheCause) {
  const auto second = [](std::string_view shape) {
    return fmt::format(R"({{"shapes":[{{"points":[]}},{}]}})", shape);
  };
  const std::vector<std::array<std::string, 3>> faults{
      {second(R"({"points":[[0,0],[1]]})"), "/shapes/1/points/1", "2, 3 or 4 numbers"},
      {second(R"({"points":[[0,0,0,1,2]]})"), "/shapes/1/points/0", "found 5"},
      {second(R"({"points":[[0,"1"]]})"), "/shapes/1/points/0/1", "a number"},
      {second(R"({"points":[[0,0,0,-1]]})"), "/shapes/1/points/0", "w must be positive"},
      {second(R"({"points":[[0,0],[0,2e6]]})"), "/shapes/1/points/1", "outside"},
      {second(R"({"contours":[[[0,0]],[[0,0],[2e6,0]]]})"), "/shapes/1/contours/1/1", "outside"},
      {second(R"({"points":[],"colour":"#ff0000"})"), "/shapes/1/colour", "did you mean 'color'"},
      {second(R"({"points":[],"color":[255,0,0]})"), "/shapes/1/color", "0..255"},
      {second(R"({"points":[],"color":"red"})"), "/shapes/1/color", "not a colour"},
      {second(R"({"points":[[0,0]],"colors":[]})"), "/shapes/1/colors", "one for each vertex"},
      {second(R"({"points":[],"points":[]})"), "/shapes/1/points", "appears twice"},
      {second(R"({"points":[],"contours":[]})"), "/shapes/1", "not both"},
      {second(R"({"points":[],"radius":1})"), "/shapes/1/radius", "not a key of 'polygon'"},
      {second(R"({"color":"#ff0000"})"), "/shapes/1", "needs 'points' or 'contours'"},
      {R"({"shapes":[],"a/b~":1})", "/a~1b~0", "unknown key"},
      {R"({"shapes":[],"width":2.5})", "/width", "2.5"},
      {R"({"width":3})", "", "needs 'shapes'"},
      {R"({"visibility":"zbuffer","shapes":[{"points":[]},{"points":[[0,0]],"opacity":0.5}]})",
       "/shapes/1", "abuffer"},
  };
  for (const auto& [scene, pointer, cause] : faults) {
    const Error error = refusal_of(scene);
    EXPECT_EQ(error.fault, Fault::invalid) << scene;
    EXPECT_EQ(error.place.pointer, pointer) << scene;
    EXPECT_THAT(error.what(), HasSubstr(cause)) << scene;
  }
}

TEST(Json, BadSyntaxNamesTheLine) {
  for (const char* const rest :
       {"[{\"points\":[[0,0],]}]}", "[{\"points\":[[0 0]]}]}", "[{\"points\":[[0,NaN]]}]}",
        "[{\"points\":[[0,01]]}]}", "[{\"points\":[[0,1.]]}]}", "[{\"points\":[[0,1e999]]}]}",
        "[{\"points\":[],}]}", "[{'points':[]}]}", "[]} // done", "[]}{}", "[{\"points\":["}) {
    EXPECT_EQ(refusal_of(std::string("{\n\"shapes\":\n") + rest).place.line, 3) << rest;
  }
}

// Every kind of array that a shape may add to, in shapes that each land on pixels of their own.
std::string varied_shape(int i, bool nested) {
  const int x = i % 100 * 4;
  const int y = i / 100 * 4;
  const std::string corners = fmt::format("[{0},{1}],[{2},{1}],[{0},{3}]", x, y, x + 4, y + 4);
  std::string plain = fmt::format(R"({{"points":[{}],"color":"{:06x}"}})", corners, i * 997);
  switch (i % 7) {
    case 0: return fmt::format(R"({{"contours":[[{}],[]],"name":"{}"}})", corners, i);
    case 1:
      return fmt::format(R"({{"points":[{}],"colors":["ff0000","{:06x}","0000ff"]}})", corners, i);
    case 2: return fmt::format(R"({{"points":[{}],"pattern":["1{}"]}})", corners, i / 7 % 2);
    case 3:
      return fmt::format(R"({{"type":"mesh","vertices":[[0,0,{}],{}],"faces":[[1,2,3]]}})", i,
                         corners);
    case 4:
      return fmt::format(
          R"({{"type":"group","shapes":[{}{}],"transform":[{{"translate":[{},0]}}]}})", plain,
          nested ? "," + plain : "", i % 2);
    case 5:
      if (i > 5000) return fmt::format(R"({{"points":[{},[{},{},0,2]]}})", corners, x * 2, y * 2);
      return plain;
    default: return plain;
  }
}

// A long text is read in parts, so it must give what its rows of shapes give one by one.
TEST(Readers, ALongJsonSceneIsTheSumOfItsShapes) {
  for (const bool nested : {false, true}) {
    const auto rows = [&](int first, int last) {
      std::string text = R"({"width":400,"shapes":[)";
      for (int i = 100 * first; i < 100 * last; ++i) text += varied_shape(i, nested) + ",\n ";
      return text + R"({"points":[]}],"height":400})";
    };
    std::vector<std::uint32_t> expected;
    for (int row = 0; row < 100; row += 20) {
      const DecodedPng part = decode_png(ask("render", rows(row, row + 20)));
      expected.insert(expected.end(), &part.pixels[row * 1600], &part.pixels[row * 1600] + 32'000);
    }
    ThreadPool pool(3);
    EXPECT_TRUE(decode_png(reply_to("render", rows(0, 100), {}, &pool).body).pixels == expected);
    std::string faulty = rows(0, 100);
    faulty.replace(faulty.find(R"("name":"7000")"), 6, R"("nome")");
    EXPECT_EQ(refusal_of(faulty).place.pointer, "/shapes/7000/nome");
  }
}

TEST(Readers, ALongPgonSceneKeepsItsOrderAndItsSettings) {
  constexpr int kPolygons = 30'000;
  for (const int marked : {0, kPolygons / 2, kPolygons - 1}) {
    std::string text;
    for (int i = 0; i < kPolygons; ++i) {
      text += fmt::format("3 1 0 0\r\n{0} 0 0 1 0\r\n{0} 1 0 1 0 # c\r\n0 {0} 0 1 0\r\n", i);
      if (i == marked) text += "# pgon: width=7\r\n";
    }
    ThreadPool pool(3);
    Job job({}, &pool);
    const Scene scene = kPgonFormat.read(text, job);
    EXPECT_EQ(scene.settings.width, 7);
    ASSERT_EQ(scene.shapes.size(), kPolygons);
    for (int i = 0; i < kPolygons; ++i) {
      ASSERT_EQ(scene.xy[scene.shapes[i].points.first].x, i);
      ASSERT_EQ(scene.shapes[i].first_color, 3 * i);
    }
    text[text.find("\n20000 0") + 1] = 'x';
    EXPECT_EQ(refusal_of(text).place.line, 80'002 + (marked < 20'000 ? 1 : 0));
  }
}

TEST(Settings, AnOptionOverridesTheFileInAnyLetterCase) {
  const std::string scene = "# pgon: width=3 height=9 sample=CENTER\n4\n0.5 0\n2 0\n2 1\n0.5 1\n";
  EXPECT_THAT(ask("spans", scene), HasSubstr(R"({"width":3,"height":9,)"));
  EXPECT_THAT(ask("spans", scene), HasSubstr("[[0,0,2]]"));
  const std::string overridden = ask("spans", scene, {{"width", "7"}, {"sample", "Corner"}});
  EXPECT_THAT(overridden, HasSubstr(R"({"width":7,"height":9,)"));
  EXPECT_THAT(overridden, HasSubstr("[[0,1,2]]"));
  EXPECT_THAT(refusal_of(scene, {{"fillrule", "nonzero"}}).what(), HasSubstr("'fill_rule'"));
}

TEST(Settings, OnlyTheDefaultCanvasWarnsOfShapesThatLeaveIt) {
  const std::string scene = "3\n0 0\n51 0\n0 9\n";
  EXPECT_EQ(reply_to("render", scene).warnings.size(), 1);
  EXPECT_TRUE(reply_to("render", scene, {{"width", "50"}}).warnings.empty());
  EXPECT_TRUE(reply_to("render", "3\n0 0\n50 0\n0 50\n").warnings.empty());
}

}  // namespace
}  // namespace pgon::test
