#include "engine/judge/diagnosis/sketch.h"

#include <algorithm>
#include <array>
#include <climits>

namespace pgon {
namespace {

constexpr int kWindowRows = 2;

// Wrong coverage costs more than a wrong colour, and a near colour less than a far one, so that
// undoing one of two mistakes already pays. What rounding could cause costs little.
[[gnu::always_inline]] inline four::Lanes costs_of(four::Lanes expected, four::Lanes actual,
                                                   four::Lanes nearness, const Matcher& matcher) {
  const four::Lanes background = four::all(matcher.background);
  four::Lanes costs = 1 + (four::distances(expected, actual) >> 2);
  costs = costs > 10 ? 10 : costs;
  costs = ((expected == background) | (actual == background)) ? 16 : costs;
  costs = nearness == int(Nearness::near_edge) ? 2 : costs;
  costs = nearness == int(Nearness::tie) ? 6 : costs;
  return costs & matcher.differs(expected, actual);
}

int cost_of(std::span<const Pixel> expected, const Pixel* actual, const Nearness* doubts,
            const Matcher& matcher) {
  four::Lanes total{};
  std::size_t i = 0;
  for (; i + four::kLanes <= expected.size(); i += four::kLanes) {
    const four::Lanes want = four::load(&expected[i]);
    const four::Lanes have = four::load(&actual[i]);
    if (!four::any(want ^ have)) continue;
    total += costs_of(
        want, have,
        four::Lanes{int(doubts[i]), int(doubts[i + 1]), int(doubts[i + 2]), int(doubts[i + 3])},
        matcher);
  }
  for (; i < expected.size(); ++i) {
    total += costs_of(four::Lanes{std::int32_t(expected[i])}, four::Lanes{std::int32_t(actual[i])},
                      four::Lanes{int(doubts[i])}, matcher);
  }
  return four::sum(total);
}

// Whether the switches give one picture, apart from how it is moved and its channels are stored.
bool draw_alike(const Switches& a, const Switches& b) {
  return a.blank == b.blank && a.backdrop == b.backdrop && a.shapes == b.shapes &&
         a.edges == b.edges && a.spans == b.spans && a.paint == b.paint;
}

}  // namespace

Sketch::Sketch(const Trial& trial, const Switches& parent, std::span<const Spot> spots, int rows,
               std::optional<double> share_left)
    : trial_(trial), parent_(parent), doubts_(trial.model().width()) {
  place_windows(spots, rows);
  const Recipe own = recipe(parent);
  std::vector<int> costs;  // of the rows so far
  draw(own, [&](int y, Interval columns, const Pixel* pixels, const Nearness* doubts) {
    strips_.push_back(
        {y, columns, {pixels, pixels + columns.size()}, {doubts, doubts + columns.size()}});
    costs.push_back(parent_cost_ += cost_of_row(own, {0, 0}, y, columns, pixels, doubts));
    return true;
  });
  if (!share_left || costs.size() < kWindowRows) return;
  first_rows_ = std::max<std::size_t>(costs.size() / 4, kWindowRows);
  first_rows_bound_ = int(*share_left * costs[first_rows_ - 1]);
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
      drawing->seek(y);
      std::fill_n(&doubts_[columns.begin], columns.size(), Nearness::clear);
      drawing->mark_doubts(doubts_);
      if (!visit(y, columns, &drawing->pixels()[columns.begin], &doubts_[columns.begin])) return;
    }
  }
}

Sketch::Cost Sketch::cost(const Switches& switches, int bound) {
  const Recipe drawn = recipe(switches);
  const bool alike = draw_alike(switches, parent_);
  const Spot shift =
      alike ? Spot{switches.shift_x - parent_.shift_x, switches.shift_y - parent_.shift_y}
            : Spot{0, 0};
  const Model& model = trial_.model();
  Cost total;
  std::size_t rows = 0;
  const auto add_row = [&](int y, Interval columns, const Pixel* pixels, const Nearness* doubts) {
    if (!alike) total.effort += model.effort({&y, 1}) * columns.size() / model.width();
    total.value += cost_of_row(drawn, shift, y, columns, pixels, doubts);
    if (++rows != first_rows_ || total.value <= first_rows_bound_) return total.value <= bound;
    total.value = INT_MAX;
    return false;
  };
  if (!alike) {
    draw(drawn, add_row);
    return total;
  }
  for (const Strip& strip : strips_) {
    if (!add_row(strip.y, strip.columns, strip.pixels.data(), strip.doubts.data())) break;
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
  const int skipped = seen.begin - columns.begin;
  const std::span expected(pixels + skipped, seen.size());
  if (step == 1 && !swapped) return cost_of(expected, first, doubts + skipped, matcher);
  std::array<Pixel, kWindowWidth> undone;
  for (int i = 0; i < seen.size(); ++i) {
    undone[i] = swapped ? frame.unswap(first[i * step], matcher.background) : first[i * step];
  }
  return cost_of(expected, undone.data(), doubts + skipped, matcher);
}

}  // namespace pgon
