#include "engine/judge/diagnosis/diagnosis.h"

#include <algorithm>
#include <array>
#include <optional>

#include "engine/judge/diagnosis/search.h"
#include "engine/judge/diagnosis/sketch.h"

namespace pgon {
namespace {

// An explanation removes this share of the wrong pixels, and its own picture gets this score.
constexpr double kEnough = 0.8;
// Each of its mistakes removes this share of what the others leave.
constexpr double kEachEnough = 2.0 / 3;
constexpr std::size_t kMostCandidates = 12;

// What a cause that fits easily must remove: alone, and together with another mistake.
constexpr std::array<double, 2> enough_for(Fit fit) {
  switch (fit) {
    case Fit::one_of_many: return {0.95, 0.95};
    case Fit::may_erase: return {0, 1};
    case Fit::erases: return {0.995, 1};
    case Fit::telling: break;
  }
  return {0, 0};
}

// Limits in the unit of Model::effort: for one sketch, for one comparison in the search, for all
// the comparisons of whole pictures, and for the least that a search with the textbook rasterizer
// could take.
constexpr double kSketchEffort = 1e6;
constexpr double kSearchEffort = 4e6;
constexpr double kWholeEffort = 5e8;
constexpr double kHopelessEffort = 3e7;
// In a larger scene than this, a search that makes no headway is soon given up.
constexpr double kPatientEffort = 3e7;
// Rows come in runs that are long enough to show a rule about ties.
constexpr int kRun = 4;
constexpr int kFewestRuns = 4;

// The share that an explanation must remove. Each further mistake is another chance to fit a
// picture by accident, and so halves what may be left.
double share_needed(const Hypothesis& explanation) {
  double needed = 1 - (1 - kEnough) / double(1 << (explanation.parts.size() - 1));
  for (const Hypothesis::Part& part : explanation.parts) {
    needed = std::max(needed, enough_for(part.mistake.cause->fit)[explanation.parts.size() > 1]);
  }
  return needed;
}

// All rows if that is quick. Else mostly runs at the wrong spots, and a few spread evenly.
Search::Scope scope_for(const Model& model, std::span<const Spot> spots) {
  const double row_effort = model.effort() / model.height();
  const int runs = int(std::clamp<double>(kSearchEffort / row_effort / kRun, kFewestRuns, 1 << 20));
  const bool hopeless = row_effort * runs * kRun > kHopelessEffort;
  const int steps = hopeless || model.effort() > kWholeEffort ? 3 : 8;
  const double sketched_row =
      row_effort * std::min(1.0, double(Sketch::kWindowWidth) / model.width());
  const int sketch_rows = int(std::clamp(kSketchEffort / sketched_row, 4.0, 16.0));
  Search::Scope scope{{},       sketch_rows,
                      steps,    model.effort() > kPatientEffort ? 2 : steps,
                      hopeless, model.effort() > kSearchEffort};
  if (runs * kRun >= model.height()) {
    scope.rows = all_rows(model);
    return scope;
  }
  const int spread = runs / 4;
  for (int i = 0; i < runs; ++i) {
    const int first = i < spread ? model.height() * (i + 1) / (spread + 1)
                                 : spots[(i - spread) * spots.size() / (runs - spread)].y;
    for (int y = first; y < std::min(first + kRun, model.height()); ++y) scope.rows.push_back(y);
  }
  std::ranges::sort(scope.rows);
  scope.rows.erase(std::ranges::unique(scope.rows).begin(), scope.rows.end());
  return scope;
}

class Diagnostician {
 public:
  // The search starts from `start` too, in rows around the spots where that is wrong.
  Diagnostician(Trial& trial, const Variant& accepted, std::span<const Mistake> allow,
                const Variant& start, const Tally& start_tally)
      : trial_(trial),
        accepted_(accepted),
        scope_(scope_for(trial.model(), start_tally.spots)),
        search_(trial, allow, scope_) {
    if (sees_all_rows()) search_.remember(start, start_tally);
    search_.run(std::array{start, accepted, Variant()});
  }

  bool sees_all_rows() const { return std::ssize(scope_.rows) == trial_.model().height(); }

  std::vector<Hypothesis> explanations() {
    const std::optional<Hypothesis> best = best_explanation();
    if (!best) return {};
    // Another mistake may do in place of any one of these.
    for (const Hypothesis::Part& part : best->parts) {
      search_.extend(best->variant.without(part.mistake.cause));
    }
    std::vector<Hypothesis> all{best_explanation().value_or(*best)};
    const Tally& fit = search_.tally(all[0].variant);
    for (const Variant& rival : search_.ranking()) {
      const Tally& other = search_.tally(rival);
      if (rival == all[0].variant || other.wrong() != fit.wrong() ||
          search_.count_mistakes(rival) != std::ssize(all[0].parts) ||
          other.pixels.excused > 2 * fit.pixels.excused + 3) {
        continue;
      }
      if (std::optional<Hypothesis> explanation = explain(rival))
        all.push_back(std::move(*explanation));
    }
    return all;
  }

 private:
  std::optional<Hypothesis> best_explanation() {
    std::set<Variant> refused;
    // Weighing a variant compares its subsets, which then join the ranking.
    while (refused.size() < kMostCandidates) {
      const std::vector<Variant> ranked = search_.ranking();
      const auto next =
          std::ranges::find_if(ranked, [&](const Variant& v) { return !refused.contains(v); });
      if (next == ranked.end() || share_explained(*next) < kEnough) break;
      if (std::optional<Hypothesis> explanation = explain(*next)) return explanation;
      refused.insert(*next);
    }
    return std::nullopt;
  }

  double share_explained(const Variant& variant) {
    const std::int64_t before = search_.tally(accepted_).wrong();
    return before == 0 ? 0 : 1 - double(search_.tally(variant).wrong()) / double(before);
  }

  // A mistake gets no credit for the other kinds of leeway that come with it: the textbook
  // rasterizer's, and that of lines.
  std::int64_t wrong_without(const Variant& variant, const Variant& rest) {
    const std::int64_t wrong = search_.tally(rest).wrong();
    const Recipe whole = trial_.recipe(Switches(variant));
    Recipe recipe = trial_.recipe(Switches(rest));
    if (whole.switches.draws_lines() && !recipe.switches.draws_lines() &&
        trial_.match() == Match::valid) {
      return std::min(wrong, trial_.with(Match::neighbors).compare(recipe, {scope_.rows}).wrong());
    }
    if (recipe.method != Recipe::Method::exact || whole.method != Recipe::Method::textbook) {
      return wrong;
    }
    const auto [found, added] = by_textbook_.try_emplace(rest);
    recipe.method = Recipe::Method::textbook;
    if (added) found->second = trial_.compare(recipe, {scope_.rows}).pixels;
    const PixelCounts& plain = found->second;
    const PixelCounts& fit = search_.tally(variant).pixels;
    return plain.wrong() <= fit.wrong() && plain.excused <= fit.excused ? plain.wrong() : wrong;
  }

  // Nothing unless the variant is convincing as a whole and in each of its parts.
  std::optional<Hypothesis> explain(const Variant& variant) {
    const Tally& fit = search_.tally(variant);
    Hypothesis explanation{variant, {}, share_explained(variant)};
    if (explanation.explained < kEnough || fit.pixels.score() < kEnough) return std::nullopt;
    for (const Mistake& mistake : variant.mistakes()) {
      if (search_.is_allowed(mistake)) continue;
      const Variant rest = variant.without(mistake.cause);
      const std::int64_t left = wrong_without(variant, rest);
      const std::int64_t removed = left - fit.wrong();
      if (removed <= 0 || double(removed) < kEachEnough * double(left)) return std::nullopt;
      const double share = double(removed) / double(search_.tally(accepted_).wrong());
      explanation.parts.push_back(
          {mistake, std::min(share, explanation.explained), spot_of(rest, fit)});
    }
    if (explanation.parts.empty() || explanation.explained < share_needed(explanation)) {
      return std::nullopt;
    }
    return explanation;
  }

  // A pixel that is wrong under `rest`, if possible in a row that is right in `fit`.
  Spot spot_of(const Variant& rest, const Tally& fit) {
    const std::vector<Spot>& spots = search_.tally(rest).spots;
    const auto found = std::ranges::find_if(spots, [&](Spot spot) {
      return !std::ranges::binary_search(fit.spots, spot.y, {}, &Spot::y);
    });
    const Spot drawn = found != spots.end() ? *found : spots.front();
    const auto [x, y] = Switches(rest).frame.place(drawn.x, drawn.y, trial_.answer());
    return {x, y};
  }

  Trial& trial_;
  Variant accepted_;
  Search::Scope scope_;
  Search search_;
  std::map<Variant, PixelCounts> by_textbook_;
};

// Explanations that were found in some rows are put to the test in all, as far as time allows.
// Returns the comparison of the best, if it was made.
std::optional<Tally> confirm(Trial& trial, const Tally& failure, double& effort_left,
                             std::vector<Hypothesis>& explanations) {
  const double effort = trial.model().effort();
  std::optional<Tally> best;
  std::vector<Hypothesis> kept;
  for (Hypothesis& explanation : explanations) {
    const double estimate = explanation.explained;
    if (effort <= effort_left) {
      effort_left -= effort;
      Tally whole = trial.compare(trial.recipe(Switches(explanation.variant)),
                                  {{}, best ? best->wrong() : failure.wrong()});
      if (!whole.complete || (best && whole.wrong() > best->wrong())) continue;
      explanation.explained = 1 - double(whole.wrong()) / double(failure.wrong());
      if (best && whole.wrong() < best->wrong()) kept.clear();
      if (kept.empty()) best = std::move(whole);
    } else {
      explanation.explained = std::min(kept.empty() ? estimate : kept[0].explained, 0.999);
    }
    for (Hypothesis::Part& part : explanation.parts)
      part.explains *= explanation.explained / estimate;
    kept.push_back(std::move(explanation));
  }
  explanations = std::move(kept);
  return best;
}

}  // namespace

std::vector<Hypothesis> diagnose(Trial& trial, const Variant& accepted,
                                 std::span<const Mistake> allow, const Tally& failure) {
  Diagnostician first(trial, accepted, allow, accepted, failure);
  std::vector<Hypothesis> found = first.explanations();
  if (first.sees_all_rows()) return found;

  double effort_left = kWholeEffort;
  const std::optional<Tally> rest = confirm(trial, failure, effort_left, found);
  if (rest && rest->wrong() > 0) {
    // A second mistake may show only in rows that the search did not see.
    std::vector<Hypothesis> more =
        Diagnostician(trial, accepted, allow, found[0].variant, *rest).explanations();
    std::erase_if(more, [&](const Hypothesis& other) { return other.variant == found[0].variant; });
    confirm(trial, failure, effort_left, more);
    if (!more.empty() && more[0].explained > found[0].explained) found = std::move(more);
  }
  if (!found.empty() && found[0].explained < share_needed(found[0])) found.clear();
  return found;
}

}  // namespace pgon
