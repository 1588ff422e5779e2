#pragma once

#include <span>

#include "api/formats/side_by_side/sheet.h"
#include "engine/judge/verdict.h"
#include "engine/scene/display_list.h"

namespace pgon {

// Marks differ in brightness and in their symbol, so that hue is never needed to tell them apart.
void draw_mark(Sheet& sheet, Box cell, Mark mark);

// Shows a part of a picture at some place on a sheet, enlarged or reduced.
class Panel {
 public:
  static constexpr int kSize = 500;  // of the longer side, at most
  static constexpr Pixel kInk = make_pixel(20, 20, 20);

  Panel(Box part, Origin origin);

  int width() const { return width_; }
  int height() const { return height_; }
  // Whether single pixels are large enough to count.
  bool shows_cells() const { return zoom_ >= 6; }
  void move_to(Sheet& sheet, int left, int top);

  // `faded` draws it in dim greys, as a backdrop for marks.
  void draw_picture(const Image& image, bool faded) const;
  void draw_marks(std::span<const Mark> marks, int stride, bool excused) const;
  void draw_outlines(const DisplayList& list) const;
  void draw_axes() const;
  // Where these pixels of the picture are on the sheet.
  Box place(Box pixels) const;

 private:
  Box area() const { return {{left_, left_ + width_}, {top_, top_ + height_}}; }
  Vec2 place(Vec2 point) const;

  Box part_;
  bool upside_down_;
  double zoom_;
  int width_, height_;
  Sheet* sheet_ = nullptr;
  int left_ = 0;
  int top_ = 0;
};

}  // namespace pgon
