#include "engine/judge/compare/row_judge.h"

#include <algorithm>

namespace pgon {
namespace {

// Evidence is gathered for so few pixels at once that they cannot have more layers than this.
constexpr std::size_t kMaxLayers = 1 << 20;

}  // namespace

RowJudge::RowJudge(const Trial& trial, const Recipe& recipe, std::span<const int> rows)
    : trial_(trial),
      model_(trial.model()),
      recipe_(recipe),
      matcher_(trial.matcher(recipe)),
      leeway_(matcher_, recipe.background, model_.depth_margin()),
      uses_evidence_(trial.match() == Match::valid && recipe.method != Recipe::Method::picture &&
                     !model_.is_antialiased()),
      uses_neighbors_(
          trial.match() == Match::neighbors ||
          (trial.match() == Match::valid && model_.has_soft_parts() && !recipe.switches.blank)),
      region_(model_, rows_to_draw(rows, uses_neighbors_ ? 1 : 0, model_.height()),
              {0, model_.width()}),
      drawing_(make_drawing(model_, recipe, region_, trial.job())) {}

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

// An antialiased pixel may also be a mixture of its neighbours' colours.
bool RowJudge::shows_a_neighbor(int x) const {
  Pixel low = expected_[x];
  Pixel high = low;
  for (int y = std::max(y_ - 1, 0); y <= std::min(y_ + 1, model_.height() - 1); ++y) {
    for (int column = std::max(x - 1, 0); column <= std::min(x + 1, model_.width() - 1); ++column) {
      const Pixel neighbor = around_[y % 3].pixels[column];
      if (matcher_.shows(neighbor, actual_[x])) return true;
      if (model_.is_antialiased()) widen(low, high, neighbor);
    }
  }
  return matcher_.shows_between(low, high, actual_[x]);
}

std::int64_t RowJudge::judge(std::vector<WrongTie>& wrong_ties) {
  const std::int64_t painted = matcher_.compare(expected_, actual_, columns_);
  if (recipe_.switches.shifts()) std::erase_if(columns_, [&](int x) { return is_vacated(x); });
  if (uses_neighbors_) {
    const bool anywhere = trial_.match() == Match::neighbors;
    const Switches& switches = recipe_.switches;
    std::erase_if(columns_, [&](int x) {
      const bool excused =
          (anywhere || model_.is_soft(x - switches.shift_x, y_ - switches.shift_y, trial_.job())) &&
          shows_a_neighbor(x);
      if (excused) rule(x, Mark::excused);
      return excused;
    });
  }
  if (columns_.empty()) return painted;
  if (uses_evidence_) {
    judge_by_evidence(wrong_ties);
  } else {
    for (const int x : columns_) rule_wrong(x);
  }
  return painted;
}

void RowJudge::find_doubts() {
  doubts_.assign(expected_.size(), Nearness::clear);
  drawing_->mark_doubts(doubts_);
}

template <class Visit>
void RowJudge::for_each_evidence(std::span<const int> columns, const Visit& visit) {
  if (columns.empty()) return;
  const std::size_t batch = std::max<std::size_t>(kMaxLayers / (drawing_->most_layers() + 1), 1);
  for (std::size_t first = 0; first < columns.size(); first += batch) {
    if (first > 0) trial_.job().check();
    const auto asked = columns.subspan(first, std::min(batch, columns.size() - first));
    if (evidence_.size() < asked.size()) evidence_.resize(asked.size());
    const std::span<Evidence> evidence = std::span(evidence_).first(asked.size());
    for (Evidence& pixel : evidence) pixel.clear();
    drawing_->testify(asked, evidence);
    for (std::size_t i = 0; i < asked.size(); ++i) visit(asked[i], evidence[i]);
  }
}

void RowJudge::judge_by_evidence(std::vector<WrongTie>& wrong_ties) {
  if (!model_.list()->shaded && !model_.uses_depth()) {
    find_doubts();
    std::erase_if(columns_, [&](int x) {
      if (doubts_[x] == Nearness::clear) rule_wrong(x);
      return doubts_[x] == Nearness::clear;
    });
  }
  for_each_evidence(columns_, [&](int x, Evidence& evidence) {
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
    for (const EdgeKey& edge : leeway_.wrong_ties(actual_[x]))
      wrong_ties.push_back({{x, y_}, edge});
  });
}

void RowJudge::for_each_deciding_tie(std::span<const EdgeKey> edges,
                                     const std::function<void(const EdgeKey&)>& visit) {
  find_doubts();
  columns_.clear();
  for (int x = 0; x < std::ssize(doubts_); ++x) {
    if (doubts_[x] == Nearness::tie) columns_.push_back(x);
  }
  for_each_evidence(columns_, [&](int x, Evidence& evidence) {
    leeway_.open(evidence, {});
    for (const EdgeKey& edge : leeway_.deciding_ties(edges, expected_[x])) visit(edge);
  });
}

void RowJudge::rejudge(std::span<const int> columns, std::span<const EdgeKey> strict) {
  for_each_evidence(columns, [&](int x, Evidence& evidence) {
    leeway_.open(evidence, strict);
    if (!leeway_.accepts(actual_[x])) rule_wrong(x);
  });
}

}  // namespace pgon
