// The readers of pictures and plot lists.

#include <fmt/core.h>

#include <cstdlib>
#include <random>

#include "engine/core/vector_target.h"
#include "tests/judge/asking.h"
#include "tests/support/files.h"
#include "tests/support/png.h"
#include "tests/support/shell.h"

namespace pgon::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

// Willem van Schaik's PngSuite, with each file's pixels as RGBA bytes in a file .rgba beside it.
TEST(Pictures, PngSuiteDecodesToItsListedPixels) {
  const char* const chosen = std::getenv("PGON_PNGSUITE");
  const std::filesystem::path folder =
      chosen != nullptr ? chosen : source_path("../shared/pngsuite");
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "set PGON_PNGSUITE to the suite's folder";
  int files = 0;
  for (std::filesystem::path path : std::filesystem::directory_iterator(folder)) {
    if (path.extension() != ".png") continue;
    const Image image = decoded(read_file(path));
    const std::string_view bytes(reinterpret_cast<const char*>(image.pixels.data()),
                                 image.pixels.size() * sizeof(Pixel));
    EXPECT_TRUE(bytes == read_file(path.replace_extension(".rgba"))) << path;
    ++files;
  }
  EXPECT_GT(files, 100);
}

// Runs of up to `colors` colours, 37 x 11 so that rows need padding.
Image runs_of(unsigned colors, bool grey) {
  std::mt19937 random(colors);
  std::vector<Pixel> palette(colors);
  for (Pixel& color : palette) color = kBlackPixel | (grey ? random() % 256 * 0x10101 : random());
  if (colors == 2) palette = {kBlackPixel, kWhitePixel};
  Image image(37, 11);
  Pixel color = palette[0];
  for (Pixel& pixel : image.pixels)
    pixel = color = random() % 4 == 0 ? color : palette[random() % colors];
  return image;
}

// What Netpbm's programs make of a picture.
std::string converted(const Image& image, const std::string& pipeline) {
  const std::string ppm =
      fmt::format("P6 {} {} 255\n{}", image.width, image.height, rgb_bytes(image.pixels));
  const ShellResult result = shell(pipeline, ".", ppm);
  EXPECT_EQ(result.exit_code, 0) << pipeline << ": " << result.err;
  return result.out;
}

struct Conversion {
  unsigned colors;
  bool grey;
  std::string pipeline;
};

const std::vector<Conversion> kConversions{
    {400, false, "pamtopnm"},
    {400, false, "pamtopnm -plain"},
    {400, false, "pamdepth 65535"},
    {400, false, "pamdepth 1000 -plain"},
    {200, true, "ppmtopgm"},
    {200, true, "ppmtopgm -plain"},
    {200, true, "ppmtopgm | pamdepth 4095"},
    {2, true, "ppmtopgm | pgmtopbm -threshold"},
    {2, true, "ppmtopgm | pgmtopbm -threshold -plain"},
    {400, false, "ppmtobmp -bpp 24"},
    {400, false, "ppmtobmp -bpp 24 -os2"},
    {200, false, "ppmtobmp -bpp 8"},
    {13, false, "ppmtobmp -bpp 4"},
    {13, false, "ppmtobmp -bpp 4 -os2"},
    {2, false, "ppmtobmp -bpp 1"},
    {400, false, "pamtotga -rgb"},
    {400, false, "pamtotga -rgb -norle"},
    {200, false, "pamtotga -cmap"},
    {200, true, "ppmtopgm | pamtotga -mono"},
    {400, false, "pnmtopng -force -sub"},
    {400, false, "pnmtopng -force -up"},
    {400, false, "pnmtopng -force -avg"},
    {400, false, "pnmtopng -force -paeth"},
    {400, false, "pnmtopng -force -interlace -gamma 0.45"},
    {400, false, "pamdepth 65535 | pnmtopng -force"},
    {100, false, "pnmtopng -paeth"},
    {13, false, "pnmtopng"},
    {200, true, "ppmtopgm | pnmtopng -force"},
};

TEST(Pictures, AnotherProgramsFilesReadTheSameAndAreRefusedWhenCut) {
  for (const auto& [colors, grey, pipeline] : kConversions) {
    const Image image = runs_of(colors, grey);
    const std::string file = converted(image, pipeline);
    ASSERT_TRUE(is_picture(file)) << pipeline;
    EXPECT_EQ(decoded(file), image) << pipeline;
    for (const std::size_t size : {std::size_t{9}, file.size() / 2, file.size() - 13}) {
      EXPECT_THAT(refusal([&] { decoded(file.substr(0, size)); }), HasSubstr("truncated"))
          << pipeline << " cut to " << size;
    }
  }
}

// Rows of mixed filters, in pictures smaller and larger than what is unfiltered at once.
TEST(Pictures, PngOfAnySizeReadsTheSame) {
  std::mt19937 random(1);
  for (const auto& [width, height] :
       {std::pair(1, 1), {2, 7}, {3, 4}, {5, 2}, {1, 40}, {19, 17}, {700, 133}}) {
    Image image(width, height);
    for (int y = 0; y < height; ++y) {
      const unsigned noise = 1U << random() % 9;
      for (int x = 0; x < width; ++x) {
        const auto level = [&](int slope) {
          return unsigned(slope * x + y + random() % noise) % 256;
        };
        image.at(x, y) = make_pixel(level(y % 3), level(0), level(5));
      }
    }
    for (const std::string filters : {"", "-paeth", "-nofilter -up"}) {
      const std::string png = converted(image, "pnmtopng -force " + filters);
      for (const VectorTarget target : supported_targets()) {
        set_current_target(target);
        EXPECT_EQ(decoded(png), image) << width << filters << name_of(target);
      }
    }
  }
}

std::string little_endian(std::initializer_list<std::int32_t> numbers) {
  return {reinterpret_cast<const char*>(std::data(numbers)), 4 * numbers.size()};
}

// `extra` is the rest of the header, or the palette.
std::string bmp(int width, int height, int bits, int compression, const std::string& extra,
                const std::string& pixels, int header = 40) {
  return "BM" +
         little_endian({0, 0, 54 + int(extra.size()), header, width, height, 1 | bits << 16,
                        compression, 0, 0, 0, 0, 0}) +
         extra + pixels;
}

TEST(Pictures, BmpWithMasksRunsOrItsTopRowFirst) {
  const std::string masks = little_endian({0xff0000, 0xff00, 0xff, ~0xffffff});
  EXPECT_THAT(decoded(bmp(1, -2, 32, 3, masks, "\1\2\3\4\5\6\7\0"s, 56)).pixels,
              ElementsAre(make_pixel(3, 2, 1, 4), 0));
  EXPECT_THAT(
      decoded(bmp(2, 1, 16, 3, little_endian({0xf800, 0x7e0, 0x1f}), "\0\xf8\xe0\7"s)).pixels,
      ElementsAre(kRedPixel, kGreenPixel));
  const std::string palette = little_endian({0xff0000, 0xff00});
  EXPECT_THAT(
      decoded(bmp(3, 2, 8, 1, palette, "\3\1\0\0\0\3\0\1\0\0\0\1"s)).pixels,
      ElementsAre(kRedPixel, kGreenPixel, kRedPixel, kGreenPixel, kGreenPixel, kGreenPixel));
}

TEST(Pictures, TgaWithAlphaAndItsTopRowFirst) {
  const std::string header = "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\2\0\x20\x28"s;
  EXPECT_THAT(decoded(header + "\1\2\3\4\5\6\7\0"s).pixels, ElementsAre(make_pixel(3, 2, 1, 4), 0));
}

TEST(Pictures, AnOversizedOneIsRefusedFromItsHeader) {
  for (const std::string& file : {"P6 100000 100000 255\n"s, bmp(16000, 16000, 24, 0, "", ""),
                                  "\0\0\x0a\0\0\0\0\0\0\0\0\0\xff\xff\xff\xff\x18\0"s,
                                  shell("pbmmake 20000 1 | pnmtopng").out}) {
    EXPECT_THAT(refusal([&] { decoded(file); }), HasSubstr("--max-")) << file.substr(0, 2);
  }
}

TEST(Pictures, ErrorsNameTheCause) {
  const auto refusal_of = [](const std::string& file) { return refusal([&] { decoded(file); }); };
  EXPECT_THAT(refusal_of("\xff\xd8\xff\xe0"), HasSubstr("JPEG"));
  EXPECT_THAT(refusal_of("P3 1 1 255 1 0.5 0"), HasSubstr("whole number"));
  EXPECT_THAT(refusal_of("P3 1 1 255 1 256 0"), HasSubstr("maxval is 255"));
  EXPECT_THAT(refusal_of("P6\r\n1 1\r\n255\r\n\1\r\n\3"), HasSubstr("text mode"));
  std::string damaged = converted(runs_of(400, false), "pnmtopng");
  damaged[damaged.size() / 2] ^= 1;
  EXPECT_THAT(refusal_of(damaged), HasSubstr("damaged"));
}

std::string diff_of_plots(const std::string& plots) {
  return ask("diff", {"3 1 0 0\n1 1\n1 3\n3 1\n3 0 1 0\n2 1\n2 2\n3 1\n", plots});
}

TEST(PlotLists, AreDrawnInOrderAsPeoplePrintThem) {
  for (const std::string& plots :
       {"1 1 1 0 0\n2 1 1 0 0\n1 2 1 0 0\n2 1 0 1 0\n"s, "polygon\n1 1\n2 1\n1 2\npolygon\n2 1"s,
        "\xef\xbb\xbfpolygon\r\n1.0\t1.0\r\n 1 2 \r\n\r\n-4 70\r\n2 1 0.000000 1.000001 -0\r\n"s}) {
    EXPECT_THAT(diff_of_plots(plots), HasSubstr(R"("exact":true)")) << plots;
    EXPECT_THAT(diff_of_plots(plots), HasSubstr(R"("skipped_lines":0)")) << plots;
  }
  EXPECT_THAT(diff_of_plots("reading 2 polygons\n1 1 1 0 0\nx = 3\n"),
              HasSubstr(R"("skipped_lines":2)"));
}

TEST(PlotLists, AreRefusedWhereNothingIsAPlot) {
  EXPECT_THAT(refusal([] { diff_of_plots("Segmentation fault\n"); }),
              HasSubstr("no line is a plot"));
  EXPECT_THAT(refusal([] { diff_of_plots("1 1 255 0 0\n"); }), HasSubstr("0..255"));
}

}  // namespace
}  // namespace pgon::test
