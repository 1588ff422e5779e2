#include "engine/judge/compare/comparison.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <numeric>

#include "engine/judge/compare/row_judge.h"

namespace pgon {
namespace {

// An edge's ties hold once this many of them fell wrong, and more than half of those that matter.
constexpr int kSystematic = 3;

void add(PixelCounts& counts, Mark mark) {
  if (mark == Mark::missing) ++counts.missing;
  if (mark == Mark::extra) ++counts.extra;
  if (mark == Mark::wrong_color) ++counts.wrong_color;
  if (mark == Mark::excused) ++counts.excused;
}

// One comparison: every row with all the leeway, and then again where ties fell wrong too often.
class Comparison {
 public:
  Comparison(const Trial& trial, const Recipe& recipe, const Trial::Scope& scope)
      : trial_(trial),
        recipe_(recipe),
        scope_(scope),
        rows_(scope.rows.empty() ? all_rows(trial.model())
                                 : std::vector(scope.rows.begin(), scope.rows.end())) {}

  Tally run() && {
    for_each_part(trial_.model(), rows_, trial_.job(),
                  [&](std::span<const int> rows) { judge_rows(rows); });
    tally_.complete = wrong_ <= scope_.limit;
    if (tally_.complete && wrong_ties_.size() >= kSystematic) hold_ties();
    std::ranges::sort(tally_.spots, {}, [](Spot spot) { return std::pair(spot.y, spot.x); });
    tally_.spots.erase(std::ranges::unique(tally_.spots, {}, &Spot::y).begin(), tally_.spots.end());
    return std::move(tally_);
  }

 private:
  template <class Visit>
  void for_each_row(std::span<const int> rows, const Visit& visit) const {
    RowJudge judge(trial_, recipe_, rows);
    for (std::size_t i = 0; i < rows.size() && wrong_ <= scope_.limit; ++i) {
      if (i % 16 == 15) trial_.job().check();
      judge.seek(rows[i]);
      visit(judge, rows[i]);
    }
  }

  void judge_rows(std::span<const int> rows) {
    Tally part;
    std::vector<WrongTie> ties;
    for_each_row(rows, [&](RowJudge& judge, int y) {
      const std::int64_t before = part.wrong();
      part.identical = part.identical && judge.is_identical();
      part.pixels.painted += judge.judge(ties, scope_.rough);
      record(judge.rulings(), y, part);
      if (part.wrong() > before) wrong_ += part.wrong() - before;
    });
    const std::scoped_lock lock(mutex_);
    merge(part);
    if (ties.size() > 4096) trial_.job().reserve(std::int64_t(ties.size() * sizeof(WrongTie)));
    wrong_ties_.insert(wrong_ties_.end(), ties.begin(), ties.end());
  }

  void record(std::span<const RowJudge::Ruling> rulings, int y, Tally& part) {
    if (rulings.empty()) return;
    const Image& answer = trial_.answer();
    if (scope_.marks) {
      std::call_once(marks_made_, [&] {
        trial_.job().reserve(std::ssize(answer.pixels));
        tally_.marks.resize(answer.pixels.size());
      });
    }
    // Spots are spread across the picture, so that windows around them see different shapes.
    const int wanted = int(unsigned(y) * 2654435761U % unsigned(answer.width));
    std::optional<int> nearest;
    for (const auto [x, mark, painted] : rulings) {
      add(part.pixels, mark);
      if (mark == Mark::excused) {
        part.pixels.painted -= painted ? 1 : 0;
      } else if (!nearest || std::abs(x - wanted) < std::abs(*nearest - wanted)) {
        nearest = x;
      }
      if (!scope_.marks) continue;
      const auto [column, row] = recipe_.switches.frame.place(x, y, answer);
      tally_.marks[std::size_t(row) * answer.width + column] = mark;
    }
    if (nearest) part.spots.push_back({*nearest, y});
  }

  void merge(const Tally& part) {
    for (const auto count : {&PixelCounts::painted, &PixelCounts::missing, &PixelCounts::extra,
                             &PixelCounts::wrong_color, &PixelCounts::excused}) {
      tally_.pixels.*count += part.pixels.*count;
    }
    tally_.identical = tally_.identical && part.identical;
    tally_.spots.insert(tally_.spots.end(), part.spots.begin(), part.spots.end());
  }

  // The compared rows that the edges may reach.
  std::vector<int> rows_of(std::span<const EdgeKey> edges) const {
    const int height = trial_.model().height();
    std::vector<int> starts(height + 1);
    for (const EdgeKey& edge : edges) {
      const auto [top, bottom] = std::minmax(edge.first.y, edge.second.y);
      ++starts[std::clamp<Fixed>(floor_pixel(top) - 1, 0, height)];
      --starts[std::clamp<Fixed>(floor_pixel(bottom) + 2, 0, height)];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<int> rows = rows_;
    std::erase_if(rows, [&](int y) { return starts[y] == 0; });
    return rows;
  }

  std::vector<EdgeKey> find_strict_edges() {
    std::ranges::sort(wrong_ties_, {}, &WrongTie::edge);
    std::vector<EdgeKey> suspects;
    std::vector<std::ptrdiff_t> wrong;
    for (auto begin = wrong_ties_.begin(); begin != wrong_ties_.end();) {
      const auto end = std::find_if(begin, wrong_ties_.end(),
                                    [&](const WrongTie& tie) { return tie.edge != begin->edge; });
      if (end - begin >= kSystematic) {
        suspects.push_back(begin->edge);
        wrong.push_back(end - begin);
      }
      begin = end;
    }
    if (suspects.empty()) return {};
    std::vector<std::atomic<int>> deciding(suspects.size());
    const auto count = [&](const EdgeKey& edge) {
      ++deciding[std::ranges::lower_bound(suspects, edge) - suspects.begin()];
    };
    for_each_part(trial_.model(), rows_of(suspects), trial_.job(), [&](std::span<const int> rows) {
      for_each_row(
          rows, [&](RowJudge& judge, int /*y*/) { judge.for_each_deciding_tie(suspects, count); });
    });
    std::vector<EdgeKey> strict;
    for (std::size_t i = 0; i < suspects.size(); ++i) {
      if (2 * wrong[i] > deciding[i]) strict.push_back(suspects[i]);
    }
    return strict;
  }

  void hold_ties() {
    const std::vector<EdgeKey> strict = find_strict_edges();
    if (strict.empty()) return;
    std::vector<std::vector<int>> columns(trial_.model().height());
    for (const WrongTie& tie : wrong_ties_) {
      if (std::ranges::binary_search(strict, tie.edge)) columns[tie.at.y].push_back(tie.at.x);
    }
    std::vector<int> held = rows_;
    std::erase_if(held, [&](int y) { return columns[y].empty(); });
    for_each_part(trial_.model(), held, trial_.job(), [&](std::span<const int> rows) {
      Tally part;
      for_each_row(rows, [&](RowJudge& judge, int y) {
        std::ranges::sort(columns[y]);
        columns[y].erase(std::ranges::unique(columns[y]).begin(), columns[y].end());
        judge.rejudge(columns[y], strict);
        record(judge.rulings(), y, part);
        for (const RowJudge::Ruling& ruling : judge.rulings()) {
          --part.pixels.excused;
          part.pixels.painted += ruling.painted ? 1 : 0;
        }
      });
      const std::scoped_lock lock(mutex_);
      merge(part);
    });
  }

  const Trial& trial_;
  const Recipe& recipe_;
  const Trial::Scope& scope_;
  std::vector<int> rows_;
  std::atomic<std::int64_t> wrong_ = 0;  // before any ties are held
  std::once_flag marks_made_;
  std::mutex mutex_;
  Tally tally_;
  std::vector<WrongTie> wrong_ties_;
};

Pixel find_background(const Image& expected, Pixel background, const Image& answer) {
  const std::size_t stride = expected.pixels.size() >> 14 | 1;
  std::vector<Pixel> seen;
  for (const bool anywhere : {false, true}) {
    for (std::size_t i = 0; i < expected.pixels.size(); i += stride) {
      if (anywhere || expected.pixels[i] == background) seen.push_back(answer.pixels[i]);
    }
    if (!seen.empty()) break;
  }
  return most_common(seen);
}

}  // namespace

Pixel Trial::seen_background() const {
  const Image& expected = *model_.image(job_);
  std::call_once(background_seen_, [&] {
    seen_background_ = find_background(expected, as_compared(model_.background()), answer_);
  });
  return seen_background_;
}

Recipe Trial::recipe(const Switches& switches) const {
  return {model_, switches, switches.backdrop == Backdrop::right ? 0 : seen_background()};
}

bool Trial::admits(const Switches& switches) const {
  if (switches.other_size || !model_.supports(switches)) return false;
  if (switches.backdrop == Backdrop::right) return true;
  const Pixel right = as_compared(model_.background());
  const bool other_alpha = channel_of(seen_background(), 3) != channel_of(right, 3);
  return distance(seen_background(), right) > criteria_.tolerance &&
         other_alpha == (switches.backdrop == Backdrop::other_alpha);
}

Tally Trial::compare(const Recipe& recipe, const Scope& scope) const {
  return Comparison(*this, recipe, scope).run();
}

}  // namespace pgon
