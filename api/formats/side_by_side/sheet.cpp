#include "api/formats/side_by_side/sheet.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

namespace pgon {
namespace {

constexpr std::string_view kLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-.,:";
constexpr std::size_t kLettersInLine = 14;
// clang-format off
constexpr std::array<std::string_view, 21> kFont{
    ".###. ####. .###. ####. ##### ##### .###. #...# .###. ..### #...# #.... #...# #...#",
    "#...# #...# #...# #...# #.... #.... #...# #...# ..#.. ...#. #..#. #.... ##.## ##..#",
    "#...# #...# #.... #...# #.... #.... #.... #...# ..#.. ...#. #.#.. #.... #.#.# ##..#",
    "##### ####. #.... #...# ####. ####. #.### ##### ..#.. ...#. ##... #.... #.#.# #.#.#",
    "#...# #...# #.... #...# #.... #.... #...# #...# ..#.. ...#. #.#.. #.... #...# #..##",
    "#...# #...# #...# #...# #.... #.... #...# #...# ..#.. #..#. #..#. #.... #...# #..##",
    "#...# ####. .###. ####. ##### #.... .###. #...# .###. .##.. #...# ##### #...# #...#",
    ".###. ####. .###. ####. .#### ##### #...# #...# #...# #...# #...# ##### .###. ..#..",
    "#...# #...# #...# #...# #.... ..#.. #...# #...# #...# #...# #...# ....# #...# .##..",
    "#...# #...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. .#.#. ...#. #..## ..#..",
    "#...# ####. #...# ####. .###. ..#.. #...# #...# #.#.# ..#.. ..#.. ..#.. #.#.# ..#..",
    "#...# #.... #.#.# #.#.. ....# ..#.. #...# #...# #.#.# .#.#. ..#.. .#... ##..# ..#..",
    "#...# #.... #..#. #..#. ....# ..#.. #...# .#.#. ##.## #...# ..#.. #.... #...# ..#..",
    ".###. #.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. ##### .###. .###.",
    ".###. ####. ...#. ##### .###. ##### .###. .###. ..... ..... ..... .....",
    "#...# ....# ..##. #.... #.... ....# #...# #...# ..... ..... ..... .##..",
    "....# ....# .#.#. ####. #.... ...#. #...# #...# ..... ..... ..... .##..",
    "...#. .###. #..#. ....# ####. ..#.. .###. .#### .###. ..... ..... .....",
    "..#.. ....# ##### ....# #...# ..#.. #...# ....# ..... ..... .##.. .##..",
    ".#... ....# ...#. #...# #...# ..#.. #...# ....# ..... .##.. ..#.. .##..",
    "##### ####. ...#. .###. .###. ..#.. .###. .###. ..... .##.. .#... ....."};
// clang-format on

}  // namespace

void Sheet::fill(Box box, Pixel color) {
  const Interval columns = intersect(box.columns, {0, image_.width});
  const Interval rows = intersect(box.rows, {0, image_.height});
  for (int y = rows.begin; y < rows.end && !columns.empty(); ++y) {
    std::fill_n(&image_.at(columns.begin, y), columns.size(), color);
  }
}

void Sheet::frame(Box box, int thickness, Pixel color) {
  const auto [left, right] = box.columns;
  const auto [top, bottom] = box.rows;
  fill({{left - thickness, right + thickness}, {top - thickness, top}}, color);
  fill({{left - thickness, right + thickness}, {bottom, bottom + thickness}}, color);
  fill({{left - thickness, left}, box.rows}, color);
  fill({{right, right + thickness}, box.rows}, color);
}

void Sheet::line(Vec2 from, Vec2 to, Box clip) {
  constexpr Pixel kDark = make_pixel(1, 2, 3);
  constexpr Pixel kLight = make_pixel(231, 232, 233);
  const bool steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
  if (steep) {
    from = {from.y, from.x};
    to = {to.y, to.x};
    clip = {clip.rows, clip.columns};
  }
  if (from.x == to.x) return;
  const double first = std::max<double>(std::round(std::min(from.x, to.x)), clip.columns.begin);
  const double end = std::min<double>(std::round(std::max(from.x, to.x)), clip.columns.end);
  if (first >= end) return;
  for (int along = int(first); along < int(end); ++along) {
    const double across = from.y + (along + 0.5 - from.x) * (to.y - from.y) / (to.x - from.x);
    if (across < clip.rows.begin || across >= clip.rows.end) continue;
    Pixel& pixel = steep ? image_.at(int(across), along) : image_.at(along, int(across));
    if (pixel != kDark && pixel != kLight) pixel = luma(pixel) > 130 ? kDark : kLight;
  }
}

int Sheet::write(int x, int y, std::string_view text, int size, Pixel color) {
  for (const char letter : text) {
    const std::size_t index = kLetters.find(char(std::toupper(std::uint8_t(letter))));
    for (int row = 0; row < kLetterHeight && index != std::string_view::npos; ++row) {
      const std::string_view dots = kFont[index / kLettersInLine * kLetterHeight + row].substr(
          index % kLettersInLine * kLetterWidth);
      for (int column = 0; column < kLetterWidth - 1; ++column) {
        const int left = x + column * size;
        if (dots[column] == '#')
          fill({{left, left + size}, {y + row * size, y + (row + 1) * size}}, color);
      }
    }
    x += kLetterWidth * size;
  }
  return x;
}

}  // namespace pgon
