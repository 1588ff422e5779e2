#include "api/formats/side_by_side/panel.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "api/formats/ticks.h"

namespace pgon {
namespace {

constexpr int kLargestZoom = 40;
constexpr int kLeastMark = 3;  // a wrong pixel is drawn at least this large
constexpr std::size_t kMostOutlines = 20'000;
constexpr Pixel kGridLine = make_pixel(128, 128, 128, 56);

// By Mark.
constexpr std::array<Pixel, 5> kMarkColors{0, make_pixel(150, 150, 150), make_pixel(40, 130, 255),
                                           make_pixel(255, 176, 0), make_pixel(255, 255, 255)};

Pixel over(Pixel front, Pixel back) {
  const int alpha = channel_of(front, 3);
  const auto mix = [&](int i) {
    return (channel_of(front, i) * alpha + channel_of(back, i) * (255 - alpha)) / 255;
  };
  return alpha == 255 ? front : make_pixel(mix(0), mix(1), mix(2));
}

Pixel grey(unsigned level) {
  return make_pixel(level, level, level);
}

}  // namespace

void draw_mark(Sheet& sheet, Box cell, Mark mark) {
  const auto [left, right] = cell.columns;
  const auto [top, bottom] = cell.rows;
  const int size = std::min(cell.columns.size(), cell.rows.size());
  const int inset = mark == Mark::excused ? size / 3 : 0;
  sheet.fill({{left + inset, right - inset}, {top + inset, bottom - inset}},
             kMarkColors[int(mark)]);
  if (size < 5 || mark == Mark::excused) return;
  const int margin = std::max(size / 5, 1);
  const int stroke = std::max(size / 6, 1) + (size - std::max(size / 6, 1)) % 2;
  const int middle = (size - stroke) / 2;
  const Pixel ink = mark == Mark::missing ? grey(255) : grey(0);
  for (int i = margin; i < size - margin; ++i) {
    const auto dot = [&](int x, int y, int width, int height) {
      sheet.fill({{left + x, left + x + width}, {top + y, top + y + height}}, ink);
    };
    if (mark != Mark::wrong_color) dot(i, middle, 1, stroke);
    if (mark == Mark::extra) dot(middle, i, stroke, 1);
    if (mark != Mark::wrong_color) continue;
    dot(i - stroke / 2, i, stroke, 1);
    dot(size - i - (stroke + 1) / 2, i, stroke, 1);
  }
}

Panel::Panel(Box part, Origin origin)
    : part_(part),
      upside_down_(origin == Origin::bottom_left),
      zoom_(double(kSize) / std::max(part.columns.size(), part.rows.size())) {
  if (zoom_ > 1) zoom_ = std::min<double>(std::floor(zoom_), kLargestZoom);
  width_ = std::max(int(std::lround(part.columns.size() * zoom_)), 1);
  height_ = std::max(int(std::lround(part.rows.size() * zoom_)), 1);
}

void Panel::move_to(Sheet& sheet, int left, int top) {
  sheet_ = &sheet;
  left_ = left;
  top_ = top;
}

Vec2 Panel::place(Vec2 point) const {
  const double down = upside_down_ ? part_.rows.end - point.y : point.y - part_.rows.begin;
  return {left_ + (point.x - part_.columns.begin) * zoom_, top_ + down * zoom_};
}

Box Panel::place(Box pixels) const {
  const Vec2 a = place(Vec2{double(pixels.columns.begin), double(pixels.rows.begin)});
  const Vec2 b = place(Vec2{double(pixels.columns.end), double(pixels.rows.end)});
  return {{int(a.x), int(b.x)}, {int(std::min(a.y, b.y)), int(std::max(a.y, b.y))}};
}

void Panel::draw_picture(const Image& image, bool faded) const {
  const auto source = [&](int at, int size) { return std::min(int((at + 0.5) / zoom_), size - 1); };
  const auto is_opaque = [](Pixel pixel) { return channel_of(pixel, 3) == 255; };
  const int cell = int(zoom_);
  for (int y = 0; y < height_; ++y) {
    const int down = source(y, part_.rows.size());
    const auto row = image.row(upside_down_ ? part_.rows.end - 1 - down : part_.rows.begin + down);
    // Below a cell's grid line, opaque rows are all alike.
    if (shows_cells() && y % cell > 1 &&
        std::ranges::all_of(row.subspan(part_.columns.begin, part_.columns.size()), is_opaque)) {
      std::copy_n(&sheet_->image().at(left_, top_ + y - 1), width_,
                  &sheet_->image().at(left_, top_ + y));
      continue;
    }
    for (int x = 0; x < width_; ++x) {
      // A chequerboard shows through what is transparent.
      Pixel pixel = over(row[part_.columns.begin + source(x, part_.columns.size())],
                         grey((x / 4 + y / 4) % 2 == 0 ? 170 : 215));
      if (faded) pixel = grey(16 + luma(pixel) * 80 / 255);
      if (shows_cells() && (x % cell == 0 || y % cell == 0)) pixel = over(kGridLine, pixel);
      sheet_->image().at(left_ + x, top_ + y) = pixel;
    }
  }
  sheet_->frame(area(), 1, kInk);
}

void Panel::draw_marks(std::span<const Mark> marks, int stride, bool excused) const {
  if (marks.empty()) return;
  // In a reduced picture, neighbours in a row would only repeat the same blot.
  const int step = std::max(int(1 / zoom_), 1);
  for (int y = part_.rows.begin; y < part_.rows.end; ++y) {
    for (int x = part_.columns.begin; x < part_.columns.end; ++x) {
      const Mark mark = marks[std::size_t(y) * stride + x];
      if (mark == Mark::right || (mark == Mark::excused) != excused) continue;
      Box cell = place(Box{{x, x + 1}, {y, y + 1}});
      if (zoom_ < kLeastMark) {
        cell = {{cell.columns.begin - 1, cell.columns.begin + 2},
                {cell.rows.begin - 1, cell.rows.begin + 2}};
      } else if (shows_cells()) {
        ++cell.columns.begin;
        ++cell.rows.begin;
      }
      draw_mark(*sheet_, cell, mark);
      x += step - 1;
    }
  }
}

// The outlines are moved so that each cell's middle is its sample.
void Panel::draw_outlines(const DisplayList& list) const {
  const auto position = [&](std::uint32_t vertex) {
    const double scale = 1.0 / kGrid / list.antialias;
    const double shift = (list.sampling.offset == 0 ? 0.5 : 0) / list.antialias;
    return place(Vec2{double(list.vertices[vertex].x) * scale + shift,
                      double(list.vertices[vertex].y) * scale + shift});
  };
  std::size_t drawn = 0;
  for (const Item& item : list.items) {
    const auto meets = [&](Interval own, Interval shown) {
      return own.begin <= shown.end * list.antialias && own.end >= shown.begin * list.antialias;
    };
    if (item.kind != ItemKind::polygon && item.kind != ItemKind::line) continue;
    if (!meets(item.bounds.columns, part_.columns) || !meets(item.bounds.rows, part_.rows))
      continue;
    if (++drawn > kMostOutlines) return;
    list.for_each_edge(item, [&](std::uint32_t from, std::uint32_t to) {
      sheet_->line(position(from), position(to), area());
    });
  }
}

void Panel::draw_axes() const {
  const int step = tick_step(zoom_, 36);
  const auto middle = [](Interval cell) { return (cell.begin + cell.end) / 2; };
  for (int x = ceil_div(part_.columns.begin, step) * step; x < part_.columns.end; x += step) {
    const int at = middle(place(Box{{x, x + 1}, part_.rows}).columns);
    const std::string label = std::to_string(x);
    sheet_->fill({{at, at + 1}, {top_ - 4, top_}}, kInk);
    sheet_->write(at + 1 - int(label.size()) * Sheet::kLetterWidth / 2, top_ - 13, label, 1, kInk);
  }
  for (int y = ceil_div(part_.rows.begin, step) * step; y < part_.rows.end; y += step) {
    const int at = middle(place(Box{part_.columns, {y, y + 1}}).rows);
    const std::string label = std::to_string(y);
    sheet_->fill({{left_ - 4, left_}, {at, at + 1}}, kInk);
    sheet_->write(left_ - 5 - int(label.size()) * Sheet::kLetterWidth, at - 3, label, 1, kInk);
  }
}

}  // namespace pgon
