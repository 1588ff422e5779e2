#include "engine/judge/diagnosis/search.h"

#include <algorithm>
#include <tuple>

#include "engine/judge/diagnosis/sketch.h"

namespace pgon {
namespace {

// This many candidates are always compared, and more while they are about as good as the best.
constexpr std::size_t kFewestFinalists = 3;
constexpr std::size_t kMostFinalists = 14;
// Up to this many pixels, it is cheap to follow mistakes that look hopeless.
constexpr std::size_t kSmallPicture = 1 << 17;
// Below this score a picture has little in common with the right one.
constexpr double kGarbled = 0.7;
// Below this one it has next to nothing. Only a mistake that shows in all rows can do that, and
// this many steps must find it.
constexpr double kUnrelated = 0.1;
constexpr int kBlindSteps = 3;
// The most of its parent's cost that a candidate may have: if the parent is unrelated, and if no
// step will follow.
constexpr double kLeftAfterHeadway = 0.95;
constexpr double kLeftAfterLastStep = 0.6;
// The effort that a search may take for each second of the time limit: about a quarter of it.
constexpr double kEffortPerSecond = 2.5e8;

std::span<const Variant> moves() {
  static const std::vector<Variant> kMoves = [] {
    std::vector<Variant> all(all_mistakes().begin(), all_mistakes().end());
    std::ranges::move(habits(), std::back_inserter(all));
    return all;
  }();
  return kMoves;
}

}  // namespace

bool Search::is_allowed(const Mistake& mistake) const {
  return std::ranges::find(allow_, mistake) != allow_.end();
}

int Search::count_mistakes(const Variant& variant) const {
  return int(std::ranges::count_if(variant.mistakes(),
                                   [&](const Mistake& mistake) { return !is_allowed(mistake); }));
}

const Tally& Search::tally(const Variant& variant, std::int64_t limit) {
  const auto [found, added] = tallies_.try_emplace(variant);
  Tally& known = found->second;
  if (added || (!known.complete && limit == Trial::kNoLimit)) {
    // What is found in some of the rows is confirmed in all of them later.
    const bool rough = std::ssize(scope_.rows) < trial_.model().height();
    known = trial_.compare(trial_.recipe(Switches(variant)),
                           {.rows = scope_.rows, .limit = limit, .rough = rough});
    effort_ += trial_.model().effort(scope_.rows);
  }
  if (known.complete) fewest_wrong_ = std::min(fewest_wrong_, known.wrong());
  return known;
}

std::vector<Variant> Search::ranking() const {
  std::vector<std::tuple<std::int64_t, int, std::int64_t, Variant>> entries;
  for (const auto& [variant, tally] : tallies_) {
    if (!tally.complete) continue;
    entries.emplace_back(tally.wrong(), count_mistakes(variant), tally.pixels.excused, variant);
  }
  std::ranges::sort(entries);
  std::vector<Variant> variants;
  variants.reserve(entries.size());
  for (auto& entry : entries) variants.push_back(std::move(std::get<Variant>(entry)));
  return variants;
}

void Search::run(std::span<const Variant> roots) {
  for (const Variant& root : roots) extend(root);
  const std::int64_t much_nearer = tally(roots[0]).wrong() * 2 / 3;
  while (fewest_wrong_ > 0 && std::ssize(extended_) < scope_.steps) {
    if (fewest_wrong_ > much_nearer && std::ssize(extended_) >= scope_.patience) return;
    const std::vector<Variant> ranked = ranking();
    const auto next = std::ranges::find_if(
        ranked, [&](const Variant& variant) { return !extended_.contains(variant); });
    if (next == ranked.end()) break;
    if (std::ssize(extended_) >= kBlindSteps && tally(*next).pixels.score() < kUnrelated) break;
    extend(*next);
  }
  if (scope_.patience < scope_.steps || trial_.answer().pixels.size() > kSmallPicture) return;
  if (tally(roots[0]).pixels.score() >= kGarbled) return;
  for (const Mistake& mistake : all_mistakes()) {
    if (!mistake.form->garbles) continue;
    const Variant root = roots[0].with(mistake);
    const Switches switches(root);
    if (fewest_wrong_ == 0) return;
    if (count_mistakes(root) < kMaxMistakes && trial_.admits(switches) &&
        !(scope_.pictures_only && switches.needs_polygons())) {
      extend(root, kLeftAfterLastStep);
    }
  }
}

// A verdict without a diagnosis is worth more than a job that passes its time limit. The clock has
// no say, so that a busy machine gives the same diagnosis.
bool Search::is_spent() const {
  return effort_ > trial_.job().limits().seconds * kEffortPerSecond;
}

void Search::extend(const Variant& variant, std::optional<double> share_left) {
  if (!extended_.insert(variant).second || is_spent()) return;
  const std::int64_t wrong = tally(variant).wrong();
  if (wrong == 0) return;
  if (!share_left && tally(variant).pixels.score() < kUnrelated) share_left = kLeftAfterHeadway;
  for (const Variant& finalist : finalists(variant, share_left)) {
    if (is_spent()) return;
    // Once a picture fits, only those that fit too are of interest.
    tally(finalist, fewest_wrong_ == 0 ? 0 : wrong + wrong / 2);
  }
}

std::vector<Variant> Search::finalists(const Variant& parent, std::optional<double> share_left) {
  const Switches own(parent);
  Sketch sketch(trial_, own, tally(parent).spots, scope_.sketch_rows);
  const auto close_to = [](int cost) { return cost + cost / 4 + 8; };
  std::vector<std::pair<int, Variant>> ranked;
  int bound = share_left ? sketch.demand(*share_left) : close_to(sketch.parent_cost());
  // Lines have a pixel's leeway, in which any thin shape would fit.
  const PixelCounts& left = tally(parent).pixels;
  const bool hollow = 3 * left.extra <= left.wrong();
  for (const Variant& move : moves()) {
    const Switches change(move);
    if (change.needs_polygons() && (scope_.pictures_only || own.blank)) continue;
    if (change.draws_lines() && !hollow) continue;
    if (!trial_.admits(change) || !trial_.model().is_worth_trying(change)) continue;
    Variant child = change.blank ? move : parent.with(move);
    if (change.blank && own.backdrop != Backdrop::right) child = parent.with(move);
    if (child == parent || count_mistakes(child) > kMaxMistakes) continue;
    trial_.job().check();
    if (is_spent()) break;
    const int cost = sketch.cost(Switches(child), bound);
    effort_ += sketch.take_effort();
    if (cost > bound || cost == sketch.parent_cost()) continue;
    const auto place = std::ranges::upper_bound(ranked, cost, {}, &std::pair<int, Variant>::first);
    ranked.emplace(place, cost, std::move(child));
    if (ranked.size() >= kFewestFinalists) {
      bound =
          std::min(bound, std::max(ranked[kFewestFinalists - 1].first, close_to(ranked[0].first)));
    }
  }
  std::vector<Variant> chosen;
  for (auto& [cost, child] : ranked) {
    if (cost <= bound && chosen.size() < kMostFinalists) chosen.push_back(std::move(child));
  }
  return chosen;
}

}  // namespace pgon
