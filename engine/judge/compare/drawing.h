#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "engine/judge/compare/leeway.h"
#include "engine/judge/textbook/region.h"

namespace pgon {

// How rounding may bear on a pixel.
enum class Nearness : std::uint8_t { clear, near_edge, tie };

// A model's picture under some switches, a row at a time, for one thread.
class Drawing {
 public:
  virtual ~Drawing() = default;

  // Moves to a row. The calls below are about it, and take and give rows of the canvas's width.
  virtual void seek(int y) = 0;
  virtual std::span<const Pixel> pixels() = 0;
  // Visits at least every pixel that has a doubt, with the colour of the flat shape that it is
  // about.
  using DoubtVisitor = std::function<void(Interval columns, Nearness, const Color&)>;
  virtual void for_each_doubt(const DoubtVisitor& /*visit*/) {}
  void mark_doubts(std::span<Nearness> row);
  // No pixel has more.
  virtual std::size_t most_layers() { return 0; }
  // Adds to the cleared evidence of each of the ascending columns.
  virtual void testify(std::span<const int> /*columns*/, std::span<Evidence> /*evidence*/) {}
};

// How a model is to be drawn. The switches' frame is left to the caller.
struct Recipe {
  enum class Method : std::uint8_t {
    exact,     // by the engine, with the doubts that `match=valid` defines
    textbook,  // by a plain rasterizer that has the switches
    picture,   // by moving and recolouring the finished picture, with no doubts
  };

  // `other_background` is used if the switches ask for one.
  Recipe(const Model& model, const Switches& mistakes, Pixel other_background);

  Switches switches;
  Color background;
  Method method;
};

// Only the region's pixels are drawn. The recipe and the region must outlive the result.
std::unique_ptr<Drawing> make_drawing(const Model& model, const Recipe& recipe, Region& region,
                                      Job& job);

std::unique_ptr<Drawing> make_exact_drawing(const Model& model, Job& job);
std::unique_ptr<Drawing> make_textbook_drawing(const Model& model, const Switches& switches,
                                               const Color& background, Region& region, Job& job);

// Cuts ascending rows into parts, and visits each, on several threads if that pays.
void for_each_part(const Model& model, std::span<const int> rows, Job& job,
                   const std::function<void(std::span<const int>)>& visit);

std::vector<int> all_rows(const Model& model);

// The whole picture, after the frame.
Image draw_whole(const Model& model, const Recipe& recipe, Job& job);

}  // namespace pgon
