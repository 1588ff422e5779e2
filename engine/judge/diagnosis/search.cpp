#include "engine/judge/diagnosis/search.h"

#include <algorithm>
#include <tuple>

#include "engine/judge/diagnosis/sketch.h"

namespace pgon {
namespace {

// This many candidates are always compared, and more while they are about as good as the best.
constexpr std::size_t kFewestFinalists = 3;
constexpr std::size_t kMostFinalists = 14;
constexpr std::size_t kFinalistsAtOnce = 4;
constexpr std::size_t kSketchesAtOnce = 16;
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

Tally Search::compare(const Variant& variant, std::int64_t limit) const {
  // What is found in some of the rows is confirmed in all of them later.
  const bool rough = std::ssize(scope_.rows) < trial_.model().height();
  return trial_.compare(trial_.recipe(Switches(variant)),
                        {.rows = scope_.rows, .limit = limit, .rough = rough});
}

void Search::keep(const Variant& variant, Tally tally) {
  effort_ += trial_.model().effort(scope_.rows);
  remember(variant, std::move(tally));
}

void Search::remember(const Variant& variant, Tally tally) {
  if (tally.complete) fewest_wrong_ = std::min(fewest_wrong_, tally.wrong());
  tallies_[variant] = std::move(tally);
}

const Tally& Search::tally(const Variant& variant) {
  const auto found = tallies_.find(variant);
  if (found == tallies_.end() || !found->second.complete)
    keep(variant, compare(variant, Trial::kNoLimit));
  return tallies_[variant];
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

// The batches do not depend on the number of threads, so neither does a diagnosis.
template <class Work, class Collect>
void Search::in_batches(std::size_t count, std::size_t size, const Work& work,
                        const Collect& collect) {
  if (!scope_.shared) size = 1;
  for (std::size_t first = 0; first < count && !is_spent(); first += size) {
    const std::size_t end = std::min(first + size, count);
    trial_.job().parallel_for(int(end - first), [&](int i, int slot) { work(first + i, slot); });
    for (std::size_t i = first; i < end; ++i) collect(i);
  }
}

void Search::extend(const Variant& variant, std::optional<double> share_left) {
  if (!extended_.insert(variant).second || is_spent()) return;
  const std::int64_t wrong = tally(variant).wrong();
  if (wrong == 0) return;
  if (!share_left && tally(variant).pixels.score() < kUnrelated) share_left = kLeftAfterHeadway;
  std::vector<Variant> chosen = finalists(variant, share_left);
  std::erase_if(chosen, [&](const Variant& finalist) { return tallies_.contains(finalist); });
  std::vector<Tally> results(chosen.size());
  const auto compare_one = [&](std::size_t i, int /*slot*/) {
    // Once a picture fits, only those that fit too are of interest.
    results[i] = compare(chosen[i], fewest_wrong_ == 0 ? 0 : wrong + wrong / 2);
  };
  in_batches(chosen.size(), kFinalistsAtOnce, compare_one,
             [&](std::size_t i) { keep(chosen[i], std::move(results[i])); });
}

std::vector<Variant> Search::children_of(const Variant& parent) {
  const Switches own(parent);
  // Lines have a pixel's leeway, in which any thin shape would fit.
  const PixelCounts& left = tally(parent).pixels;
  const bool hollow = 3 * left.extra <= left.wrong();
  std::vector<Variant> children;
  for (const Variant& move : moves()) {
    const Switches change(move);
    if (change.needs_polygons() && (scope_.pictures_only || own.blank)) continue;
    if (change.draws_lines() && !hollow) continue;
    if (!trial_.admits(change) || !trial_.model().is_worth_trying(change)) continue;
    Variant child = change.blank && own.backdrop == Backdrop::right ? move : parent.with(move);
    if (child != parent && count_mistakes(child) <= kMaxMistakes)
      children.push_back(std::move(child));
  }
  return children;
}

std::vector<Variant> Search::finalists(const Variant& parent, std::optional<double> share_left) {
  std::vector<Variant> children = children_of(parent);
  const std::span<const Spot> spots = tally(parent).spots;
  std::vector<std::optional<Sketch>> sketches(trial_.job().threads());
  const auto sketch_of = [&](int slot) -> Sketch& {
    if (!sketches[slot])
      sketches[slot].emplace(trial_, Switches(parent), spots, scope_.sketch_rows, share_left);
    return *sketches[slot];
  };
  const int parent_cost = sketch_of(0).parent_cost();
  const auto close_to = [](int cost) { return cost + cost / 4 + 8; };
  int bound = share_left ? int(*share_left * parent_cost) : close_to(parent_cost);

  std::vector<Sketch::Cost> costs(children.size());
  std::vector<std::pair<int, std::size_t>> ranked;
  const auto sketch_one = [&](std::size_t i, int slot) {
    costs[i] = sketch_of(slot).cost(Switches(children[i]), bound);
  };
  in_batches(children.size(), kSketchesAtOnce, sketch_one, [&](std::size_t i) {
    effort_ += costs[i].effort;
    if (costs[i].value > bound || costs[i].value == parent_cost) return;
    const std::pair entry(costs[i].value, i);
    ranked.insert(std::ranges::upper_bound(ranked, entry), entry);
    if (ranked.size() < kFewestFinalists) return;
    bound =
        std::min(bound, std::max(ranked[kFewestFinalists - 1].first, close_to(ranked[0].first)));
  });
  std::vector<Variant> chosen;
  for (const auto& [cost, i] : ranked) {
    if (cost <= bound && chosen.size() < kMostFinalists) chosen.push_back(std::move(children[i]));
  }
  return chosen;
}

}  // namespace pgon
