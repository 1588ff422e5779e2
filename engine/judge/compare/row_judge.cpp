#include "engine/judge/compare/row_judge.h"

#include <algorithm>

namespace pgon {
namespace {

// Evidence is gathered for so few pixels at once that they cannot have more layers than this.
constexpr std::size_t kMaxLayers = 1 << 20;
constexpr std::size_t kFewColumns = 8;
constexpr std::size_t kSample = 16;
// After so many rows that stay wrong, a pixel more or less decides nothing.
constexpr int kMostLostAppeals = 3;
// Coarser antialiasing may miss a sliver that changes a pixel by fewer levels than this.
constexpr int kFaintSliver = 64;

}  // namespace

RowJudge::RowJudge(const Trial& trial, const Recipe& recipe, std::span<const int> rows)
    : trial_(trial),
      model_(trial.model()),
      recipe_(recipe),
      matcher_(trial.matcher(recipe)),
      leeway_(matcher_, recipe.background, model_.depth_margin()),
      uses_evidence_(trial.match() == Match::valid && recipe.method != Recipe::Method::picture &&
                     !model_.is_antialiased()),
      soft_everywhere_(model_.is_antialiased() || recipe.switches.draws_lines()),
      uses_neighbors_(trial.match() == Match::neighbors ||
                      (trial.match() == Match::valid && !recipe.switches.blank &&
                       (soft_everywhere_ || model_.has_soft_items()))),
      region_(model_, rows_to_draw(rows, uses_neighbors_ ? 1 : 0, model_.height()),
              {0, model_.width()}),
      drawing_(make_drawing(model_, recipe, region_, trial.job())),
      appeals_(recipe.method == Recipe::Method::textbook ? kMostLostAppeals : 0) {}

std::vector<int> RowJudge::rows_to_draw(std::span<const int> rows, int reach, int height) {
  std::vector<int> drawn;
  for (const int row : rows) {
    const int first = std::max(row - reach, drawn.empty() ? 0 : drawn.back() + 1);
    for (int y = first; y <= std::min(row + reach, height - 1); ++y) drawn.push_back(y);
  }
  return drawn;
}

void RowJudge::seek(int y) {
  y_ = y;
  if (uses_neighbors_) draw_neighbors();
  drawing_->seek(y);
  expected_ = uses_neighbors_ ? around_[y % 3].pixels : drawing_->pixels();
  actual_ = recipe_.switches.frame.undo(trial_.answer(), y, matcher_.background, undone_);
  rulings_.clear();
}

void RowJudge::draw_neighbors() {
  for (int y = std::max(y_ - 1, 0); y <= std::min(y_ + 1, model_.height() - 1); ++y) {
    KeptRow& row = around_[y % 3];
    if (row.y == y) continue;
    drawing_->seek(y);
    const std::span<const Pixel> pixels = drawing_->pixels();
    row.pixels.assign(pixels.begin(), pixels.end());
    row.y = y;
  }
}

bool RowJudge::is_identical() const {
  return std::equal(expected_.data(), expected_.data() + expected_.size(), actual_.data());
}

void RowJudge::rule(int x, Mark mark) {
  rulings_.push_back({x, mark, matcher_.is_painted(expected_[x], actual_[x])});
}

// A program that clips before it shifts leaves a strip of background.
bool RowJudge::is_vacated(int x) const {
  const Switches& switches = recipe_.switches;
  return !(Interval{0, model_.width()}.contains(x - switches.shift_x) &&
           Interval{0, model_.height()}.contains(y_ - switches.shift_y)) &&
         matcher_.is_background(actual_[x]);
}

Box RowJudge::around(int x) const {
  return {intersect({x - 1, x + 2}, {0, model_.width()}),
          intersect({y_ - 1, y_ + 2}, {0, model_.height()})};
}

// An antialiased pixel may also be a mixture of its neighbours' colours, and a soft one with vertex
// colours may be between those of its painted neighbours.
bool RowJudge::shows_a_neighbor(int x) const {
  const bool shaded = trial_.match() == Match::valid && model_.list()->shaded;
  Pixel low = ~Pixel{0};
  Pixel high = 0;
  const auto [columns, rows] = around(x);
  for (int y = rows.begin; y < rows.end; ++y) {
    for (int column = columns.begin; column < columns.end; ++column) {
      const Pixel neighbor = around_[y % 3].pixels[column];
      if (matcher_.shows(neighbor, actual_[x])) return true;
      if (model_.is_antialiased() || (shaded && neighbor != matcher_.background)) {
        widen(low, high, neighbor);
      }
    }
  }
  if (low > high) return false;
  // At the crest of a thin stroke, one more row of samples is brighter than any neighbour.
  Matcher lenient = matcher_;
  if (model_.is_antialiased() && trial_.match() == Match::valid && !matcher_.coverage_only) {
    lenient.tolerance += distance(low, high) / model_.list()->antialias;
  }
  return lenient.shows_between(low, high, actual_[x]);
}

// Each pixel of a thin line has the background beside it, so by neighbours alone a blank picture
// would pass. A stroke has vanished where the answer has no trace of it within a pixel. That cannot
// be said of a lone pixel, which a program may hide, nor at the border, which a stroke may cross.
bool RowJudge::has_vanished(int x) const {
  const auto [columns, rows] = around(x);
  const int contrast = distance(expected_[x], actual_[x]);
  if (columns.size() < 3 || rows.size() < 3) return false;
  if (model_.is_antialiased() && contrast < kFaintSliver) return false;
  const Frame& frame = recipe_.switches.frame;
  int stroke = 0;
  for (int y = rows.begin; y < rows.end; ++y) {
    for (int column = columns.begin; column < columns.end; ++column) {
      const auto [stored_x, stored_y] = frame.place(column, y, trial_.answer());
      const Pixel seen = frame.unswap(trial_.answer().at(stored_x, stored_y), matcher_.background);
      if (4 * distance(seen, actual_[x]) > contrast) return false;
      if (2 * distance(around_[y % 3].pixels[column], actual_[x]) > contrast) ++stroke;
    }
  }
  return stroke >= 3;
}

void RowJudge::excuse_by_neighbors() {
  if (columns_.empty()) return;
  const bool plainly = trial_.match() == Match::neighbors;
  const SoftMask* const mask =
      plainly || soft_everywhere_ ? nullptr : model_.soft_mask(trial_.job());
  const Switches& switches = recipe_.switches;
  std::erase_if(columns_, [&](int x) {
    if (mask != nullptr && !mask->contains(x - switches.shift_x, y_ - switches.shift_y))
      return false;
    if (!shows_a_neighbor(x) || (!plainly && has_vanished(x))) return false;
    rule(x, Mark::excused);
    return true;
  });
}

std::int64_t RowJudge::judge(std::vector<WrongTie>& wrong_ties, bool rough) {
  const std::int64_t painted = matcher_.compare(expected_, actual_, columns_);
  if (recipe_.switches.shifts()) std::erase_if(columns_, [&](int x) { return is_vacated(x); });
  if (uses_neighbors_) excuse_by_neighbors();
  if (columns_.empty()) return painted;
  if (uses_evidence_ && !(rough && sample_is_wrong())) {
    judge_by_evidence(wrong_ties);
    if (appeals_ > 0) appeal(wrong_ties);
  } else {
    for (const int x : columns_) rule_wrong(x);
  }
  return painted;
}

void RowJudge::find_doubts() {
  doubts_.assign(expected_.size(), Nearness::clear);
  drawing_->mark_doubts(doubts_);
}

// For flat shapes in drawing order. If they are opaque, a pixel can change only because the shape
// that shows loses it, or because one of the answer's colour gains it.
void RowJudge::find_deciding_doubts() {
  if (model_.list()->translucent) return find_doubts();
  doubts_.assign(expected_.size(), Nearness::clear);
  drawing_->for_each_doubt([&](Interval columns, Nearness nearness, const Color& color) {
    const Pixel own = to_pixel(color);
    for (int x = columns.begin; x < columns.end; ++x) {
      if (own == expected_[x] || matcher_.shows(own, actual_[x])) doubts_[x] = nearness;
    }
  });
}

template <class Visit>
void RowJudge::for_each_evidence(Drawing& drawing, std::span<const int> columns,
                                 const Visit& visit) {
  if (columns.empty()) return;
  const std::size_t batch = std::max<std::size_t>(kMaxLayers / (drawing.most_layers() + 1), 1);
  for (std::size_t first = 0; first < columns.size(); first += batch) {
    if (first > 0) trial_.job().check();
    const auto asked = columns.subspan(first, std::min(batch, columns.size() - first));
    if (evidence_.size() < asked.size()) evidence_.resize(asked.size());
    const std::span<Evidence> evidence = std::span(evidence_).first(asked.size());
    for (Evidence& pixel : evidence) pixel.clear();
    drawing.testify(asked, evidence);
    for (std::size_t i = 0; i < asked.size(); ++i) visit(asked[i], evidence[i]);
  }
}

// Where many columns differ, it pays to rule on most of them without their evidence.
void RowJudge::rule_on_hopeless() {
  const auto keep_only = [&](const auto& has_hope) {
    std::erase_if(columns_, [&](int x) {
      if (has_hope(x)) return false;
      rule_wrong(x);
      return true;
    });
  };
  const DisplayList& list = *model_.list();
  if (columns_.size() <= kFewColumns) return;
  if (!list.shaded && !model_.uses_depth()) {
    find_deciding_doubts();
    keep_only([&](int x) { return doubts_[x] != Nearness::clear; });
  } else if (recipe_.method == Recipe::Method::exact && !list.translucent &&
             !matcher_.coverage_only && 32 * columns_.size() > expected_.size()) {
    if (!sieve_) sieve_.emplace(model_, matcher_, trial_.job());
    sieve_->seek(y_, columns_, actual_);
    keep_only([&](int x) { return sieve_->keeps(x); });
  }
}

bool RowJudge::sample_is_wrong() {
  if (columns_.size() < 4 * kSample) return false;
  sample_.resize(kSample);
  for (std::size_t i = 0; i < kSample; ++i) {
    sample_[i] = columns_[(2 * i + 1) * columns_.size() / (2 * kSample)];
  }
  bool wrong = true;
  for_each_evidence(*drawing_, sample_, [&](int x, const Evidence& evidence) {
    wrong = wrong && !leeway_.may_accept(evidence, actual_[x]);
  });
  return wrong;
}

void RowJudge::note_wrong_ties(int x, std::vector<WrongTie>& wrong_ties) {
  for (const EdgeKey& edge : leeway_.wrong_ties(actual_[x])) wrong_ties.push_back({{x, y_}, edge});
}

void RowJudge::judge_by_evidence(std::vector<WrongTie>& wrong_ties) {
  rule_on_hopeless();
  for_each_evidence(*drawing_, columns_, [&](int x, Evidence& evidence) {
    if (!leeway_.may_accept(evidence, actual_[x])) {
      rule_wrong(x);
      return;
    }
    leeway_.open(evidence, {});
    if (leeway_.shows_unmoved(actual_[x])) return;
    if (!leeway_.accepts(actual_[x])) {
      rule_wrong(x);
      return;
    }
    rule(x, Mark::excused);
    note_wrong_ties(x, wrong_ties);
  });
}

// The textbook rasterizer has leeway only along a row, and none where a vertex just reaches the
// next. So where it gives the right picture's pixel, that pixel's leeway holds too.
void RowJudge::appeal(std::vector<WrongTie>& wrong_ties) {
  const Switches& switches = recipe_.switches;
  const auto is_wrong = [](const Ruling& ruling) { return ruling.mark != Mark::excused; };
  const int y = y_ - switches.shift_y;
  if (!Interval{0, model_.height()}.contains(y) || std::ranges::none_of(rulings_, is_wrong)) return;
  if (!exact_) exact_ = make_exact_drawing(model_, trial_.job());
  exact_->seek(y);
  const std::span<const Pixel> right = exact_->pixels();
  const Pixel right_background = as_compared(model_.background());
  std::ranges::sort(rulings_, {}, &Ruling::x);
  columns_.clear();
  for (const Ruling& ruling : rulings_) {
    const int x = ruling.x - switches.shift_x;
    if (!is_wrong(ruling) || !Interval{0, model_.width()}.contains(x)) continue;
    if (expected_[ruling.x] == (right[x] == right_background ? matcher_.background : right[x])) {
      columns_.push_back(x);
    }
  }
  for_each_evidence(*exact_, columns_, [&](int column, Evidence& evidence) {
    const int x = column + switches.shift_x;
    if (!leeway_.may_accept(evidence, actual_[x])) return;
    leeway_.open(evidence, {});
    if (!leeway_.accepts(actual_[x])) return;
    std::ranges::lower_bound(rulings_, x, {}, &Ruling::x)->mark = Mark::excused;
    note_wrong_ties(x, wrong_ties);
  });
  if (std::ranges::any_of(rulings_, is_wrong)) --appeals_;
}

void RowJudge::for_each_deciding_tie(std::span<const EdgeKey> edges,
                                     const std::function<void(const EdgeKey&)>& visit) {
  find_doubts();
  columns_.clear();
  for (int x = 0; x < std::ssize(doubts_); ++x) {
    if (doubts_[x] == Nearness::tie) columns_.push_back(x);
  }
  for_each_evidence(*drawing_, columns_, [&](int x, Evidence& evidence) {
    leeway_.open(evidence, {});
    for (const EdgeKey& edge : leeway_.deciding_ties(edges, expected_[x])) visit(edge);
  });
}

void RowJudge::rejudge(std::span<const int> columns, std::span<const EdgeKey> strict) {
  for_each_evidence(*drawing_, columns, [&](int x, Evidence& evidence) {
    leeway_.open(evidence, strict);
    if (!leeway_.accepts(actual_[x])) rule_wrong(x);
  });
}

}  // namespace pgon
