#include <algorithm>
#include <cmath>
#include <vector>

#include "engine/render/dots.h"
#include "engine/render/render.h"
#include "engine/render/true_outlines.h"
#include "engine/scene/vector.h"

namespace pgon {
namespace {

// The pixels around a sample vote on its colour. One counts for less where an outline or the grid
// may be, and beyond the part that even a modest dot covers.
class DotReader {
 public:
  DotReader(const Image& picture, const DotCanvas& canvas, Job& job)
      : picture_(picture),
        canvas_(canvas),
        cell_{double(picture.width) / canvas.width, double(picture.height) / canvas.height},
        grid_(grid_color(canvas.background)) {
    if (canvas.list == nullptr) return;
    expected_ = render_image(*canvas.list, job);
    outlines_ = render_image(true_outlines(*canvas.list, picture.width, picture.height, job), job);
  }

  Image read_around(Sample sample, Job& job) const {
    job.reserve(std::int64_t{canvas_.width} * canvas_.height * std::int64_t{sizeof(Pixel)});
    Image pixels(canvas_.width, canvas_.height);
    job.parallel_for(pixels.height, [&](int y, int /*slot*/) {
      Votes votes;
      for (int x = 0; x < pixels.width; ++x) {
        pixels.at(x, y) = read(x, y, sample == Sample::center ? 0.5 : 0, votes);
      }
    });
    return pixels;
  }

 private:
  using Votes = std::vector<std::pair<Pixel, double>>;

  static constexpr double kCore = 0.3;

  Pixel read(int column, int row, double offset, Votes& votes) const {
    const Vec2 sample{(column + offset) * cell_.x, (row + offset) * cell_.y};
    const double size = std::min(cell_.x, cell_.y);
    const double core = std::max(kCore * size, 0.71);
    const double rim = std::max(core, kDotRadius * size - 0.71);
    const int step = int(size / 24) + 1;
    votes.clear();
    for (int y = first(sample.y - rim); y < std::min(sample.y + rim, 0.0 + picture_.height);
         y += step) {
      for (int x = first(sample.x - rim); x < std::min(sample.x + rim, 0.0 + picture_.width);
           x += step) {
        const Vec2 way{x + 0.5 - sample.x, y + 0.5 - sample.y};
        const double distance = std::sqrt(way.x * way.x + way.y * way.y);
        if (distance > rim) continue;
        Pixel color = picture_.at(x, y);
        double weight = (distance <= core ? 2 - distance / core : 0.02) * clearness(x, y);
        if (hides(x, y, column, row)) color = expected_.at(column, row);
        if (offset == 0 && (x == int(sample.x) || y == int(sample.y))) {
          weight *= 0.2;
          if (color == grid_) color = canvas_.background;
        }
        const auto vote = std::ranges::find(votes, color, &Votes::value_type::first);
        (vote != votes.end() ? *vote : votes.emplace_back(color, 0)).second += weight;
      }
    }
    return std::ranges::max(votes, {}, &Votes::value_type::second).first;
  }

  static int first(double low) { return std::max(int(std::floor(low)), 0); }

  // Whether the pixel looks as the right dot would under the outlines. A small dot may have no
  // other pixels.
  bool hides(int x, int y, int column, int row) const {
    const unsigned share = outlines_.pixels.empty() ? 0 : channel_of(outlines_.at(x, y), 0);
    if (share == 0) return false;
    const auto may_be = [&](Pixel color) {
      return picture_.at(x, y) == under_outline(color, canvas_.background, share);
    };
    const Pixel expected = expected_.at(column, row);
    return may_be(expected) || (expected == canvas_.background && may_be(grid_));
  }

  double clearness(int x, int y) const {
    if (outlines_.pixels.empty()) return 1;
    const auto cover = [&](int i, int j) {
      return channel_of(outlines_.at(std::clamp(i, 0, outlines_.width - 1),
                                     std::clamp(j, 0, outlines_.height - 1)),
                        0);
    };
    if (cover(x, y) != 0) return 1e-4 / cover(x, y);
    return (cover(x - 1, y) | cover(x + 1, y) | cover(x, y - 1) | cover(x, y + 1)) != 0 ? 0.1 : 1;
  }

  const Image& picture_;
  const DotCanvas& canvas_;
  Vec2 cell_;  // the size of a canvas's pixel in the picture
  Pixel grid_;
  Image expected_, outlines_;  // empty without a list
};

}  // namespace

Image read_dots(const Image& picture, const DotCanvas& canvas, Job& job) {
  const DotReader reader(picture, canvas, job);
  const auto dots = [&](const Image& pixels) {
    return std::ssize(pixels.pixels) - std::ranges::count(pixels.pixels, canvas.background);
  };
  Image pixels = reader.read_around(canvas.sample, job);
  // A course's `plot` may put its points at the corners though it samples the centres, or the
  // other way round.
  Image other =
      reader.read_around(canvas.sample == Sample::center ? Sample::corner : Sample::center, job);
  return std::move(dots(other) > 2 * dots(pixels) ? other : pixels);
}

}  // namespace pgon
