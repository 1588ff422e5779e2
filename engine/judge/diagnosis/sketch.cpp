#include "engine/judge/diagnosis/sketch.h"

#include <algorithm>
#include <climits>

namespace pgon {
namespace {

constexpr int kWindowRows = 2;

// Wrong coverage costs more than a wrong colour, and a near colour less than a far one, so that
// undoing one of two mistakes already pays. What rounding could cause costs little.
int cost_of(Pixel expected, Pixel actual, Nearness nearness, const Matcher& matcher) {
  if (matcher.shows(expected, actual)) return 0;
  if (nearness != Nearness::clear) return nearness == Nearness::tie ? 6 : 2;
  if (expected == matcher.background || actual == matcher.background) return 16;
  return std::min(1 + distance(expected, actual) / 4, 10);
}

// Whether the switches give one picture, apart from how it is moved and its channels are stored.
bool draw_alike(const Switches& a, const Switches& b) {
  return a.blank == b.blank && a.backdrop == b.backdrop && a.shapes == b.shapes &&
         a.edges == b.edges && a.spans == b.spans && a.paint == b.paint;
}

}  // namespace

Sketch::Sketch(Trial& trial, const Switches& parent, std::span<const Spot> spots, int rows)
    : trial_(trial), parent_(parent), doubts_(trial.model().width()) {
  place_windows(spots, rows);
  draw(recipe(parent), [&](int y, Interval columns, const Pixel* pixels, const Nearness* doubts) {
    strips_.push_back(
        {y, columns, {pixels, pixels + columns.size()}, {doubts, doubts + columns.size()}});
    return true;
  });
  parent_cost_ = cost(parent, INT_MAX);
}

void Sketch::place_windows(std::span<const Spot> spots, int rows) {
  const Model& model = trial_.model();
  const bool narrow = model.width() <= kWindowWidth;
  const std::size_t count = std::min<std::size_t>(spots.size(), narrow ? rows : rows / kWindowRows);
  std::vector<int> whole_rows;
  for (std::size_t i = 0; i < count; ++i) {
    const Spot spot = spots[(2 * i + 1) * spots.size() / (2 * count)];
    if (narrow) {
      whole_rows.push_back(spot.y);
      continue;
    }
    const int left = std::clamp(spot.x - kWindowWidth / 2, 0, model.width() - kWindowWidth);
    std::vector<int> window{spot.y};
    if (spot.y + 1 < model.height()) window.push_back(spot.y + 1);
    windows_.emplace_back(model, std::move(window), Interval{left, left + kWindowWidth});
  }
  if (!narrow) return;
  // A few rows that are right tell against mistakes that would spoil them.
  for (int i = 1; i <= 4 && std::ssize(whole_rows) < rows; ++i) {
    whole_rows.push_back(model.height() * i / 5);
  }
  std::ranges::sort(whole_rows);
  whole_rows.erase(std::ranges::unique(whole_rows).begin(), whole_rows.end());
  windows_.emplace_back(model, std::move(whole_rows), Interval{0, model.width()});
}

// All candidates are drawn by one method, so that one which changes nothing costs the same.
Recipe Sketch::recipe(const Switches& switches) {
  Recipe recipe = trial_.recipe(switches);
  if (recipe.method == Recipe::Method::exact) {
    recipe.method =
        trial_.model().is_drawable() ? Recipe::Method::textbook : Recipe::Method::picture;
  }
  return recipe;
}

template <class Visit>
void Sketch::draw(const Recipe& recipe, const Visit& visit) {
  for (Region& window : windows_) {
    const std::unique_ptr<Drawing> drawing =
        make_drawing(trial_.model(), recipe, window, trial_.job());
    const Interval columns = window.columns();
    for (const int y : window.rows()) {
      effort_ += trial_.model().effort({&y, 1}) * columns.size() / trial_.model().width();
      drawing->seek(y);
      std::fill_n(&doubts_[columns.begin], columns.size(), Nearness::clear);
      drawing->mark_doubts(doubts_);
      if (!visit(y, columns, &drawing->pixels()[columns.begin], &doubts_[columns.begin])) return;
    }
  }
}

int Sketch::cost(const Switches& switches, int bound) {
  const Recipe drawn = recipe(switches);
  int total = 0;
  if (!draw_alike(switches, parent_)) {
    draw(drawn, [&](int y, Interval columns, const Pixel* pixels, const Nearness* doubts) {
      total += cost_of_row(drawn, {0, 0}, y, columns, pixels, doubts);
      return total <= bound;
    });
    return total;
  }
  const Spot shift{switches.shift_x - parent_.shift_x, switches.shift_y - parent_.shift_y};
  for (const Strip& strip : strips_) {
    total +=
        cost_of_row(drawn, shift, strip.y, strip.columns, strip.pixels.data(), strip.doubts.data());
    if (total > bound) break;
  }
  return total;
}

// The pixels are taken to lie `shift` from where they were drawn.
int Sketch::cost_of_row(const Recipe& recipe, Spot shift, int y, Interval columns,
                        const Pixel* pixels, const Nearness* doubts) const {
  const Image& answer = trial_.answer();
  const Frame& frame = recipe.switches.frame;
  const Matcher matcher = trial_.matcher(recipe);
  y += shift.y;
  const Interval seen = intersect(columns, {-shift.x, answer.width - shift.x});
  if (y < 0 || y >= answer.height || seen.empty()) return 0;
  const auto [column, row] = frame.place(seen.begin + shift.x, y, answer);
  const auto [next_column, next_row] = frame.place(seen.begin + shift.x + 1, y, answer);
  const std::ptrdiff_t step = std::ptrdiff_t{next_row - row} * answer.width + next_column - column;
  const bool swapped = frame.channels != Frame{}.channels;
  const Pixel* const first = &answer.at(column, row);
  int total = 0;
  for (int x = seen.begin; x < seen.end; ++x) {
    const Pixel stored = first[(x - seen.begin) * step];
    const Pixel actual = swapped ? frame.unswap(stored, matcher.background) : stored;
    const int i = x - columns.begin;
    if (pixels[i] != actual) total += cost_of(pixels[i], actual, doubts[i], matcher);
  }
  return total;
}

}  // namespace pgon
