#include "engine/judge/judge.h"

#include <algorithm>
#include <deque>
#include <set>

#include "engine/judge/hearing.h"

namespace pgon {
namespace {

// Those of all the attempts, the plainest first.
std::vector<Convention> open_conventions(std::span<const Attempt> attempts) {
  std::vector<Convention> conventions;
  std::set<Convention> seen;
  for (const Attempt& attempt : attempts) {
    for (const Convention& convention : attempt.reference->conventions()) {
      if (seen.insert(convention).second) conventions.push_back(convention);
    }
  }
  return conventions;
}

// How well a convention suits a program; less is better.
struct Standing {
  double points_lost = 0;
  std::int64_t wrong = 0;
  std::size_t allowed = 0;
  std::int64_t excused = 0;
  std::size_t position = 0;

  auto operator<=>(const Standing&) const = default;
};

Convention choose_convention(std::deque<Hearing>& hearings,
                             std::span<const Convention> conventions) {
  if (conventions.size() == 1) return conventions[0];
  const auto standing_of = [&](std::size_t position, std::int64_t limit) {
    Standing standing{.allowed = conventions[position].allowed.mistakes().size(),
                      .position = position};
    for (Hearing& hearing : hearings) {
      if (!hearing.fits()) continue;
      const Tally& tally = hearing.compare(conventions[position], limit);
      const bool pass =
          tally.complete && passes(hearing.attempt().reference->criteria(), tally.pixels);
      standing.points_lost += pass ? 0 : hearing.attempt().points;
      // Where a comparison stopped depends on the threads, so its count is not used.
      standing.wrong += tally.complete ? tally.wrong() : limit + 1;
      standing.excused += tally.complete ? tally.pixels.excused : 0;
    }
    return standing;
  };
  Standing best = standing_of(0, Trial::kNoLimit);
  // The likeliest come first, so that the others can be given up early.
  std::vector<std::int64_t> costs(conventions.size());
  for (Hearing& hearing : hearings) {
    if (hearing.fits()) hearing.add_costs(conventions, costs);
  }
  std::vector<std::pair<std::int64_t, std::size_t>> order;
  for (std::size_t i = 1; i < conventions.size(); ++i) order.emplace_back(costs[i], i);
  std::ranges::sort(order);
  for (const auto& [cost, position] : order) {
    const Standing perfect{.allowed = conventions[position].allowed.mistakes().size(),
                           .position = position};
    if (perfect < best) best = std::min(best, standing_of(position, best.wrong));
  }
  return conventions[best.position];
}

// The causes without which some visible case has no explanation.
std::set<const Cause*> proven_causes(std::deque<Hearing>& hearings) {
  std::set<const Cause*> proven;
  for (Hearing& hearing : hearings) {
    if (!hearing.attempt().visible || hearing.explanations().empty()) continue;
    for (const Hypothesis::Part& part : hearing.explanations()[0].parts) {
      const auto needs = [&](const Hypothesis& other) {
        return other.variant.has(part.mistake.cause);
      };
      if (std::ranges::all_of(hearing.explanations(), needs)) proven.insert(part.mistake.cause);
    }
  }
  return proven;
}

// Keeps, in each case, the explanations that the fewest other cases refute and, of those, the ones
// that need only proven causes, if there are any.
void weigh_together(std::deque<Hearing>& hearings) {
  const std::set<const Cause*> proven = proven_causes(hearings);
  const auto is_new = [&](const Hypothesis::Part& part) {
    return !proven.contains(part.mistake.cause);
  };
  std::vector<std::vector<Hypothesis>> kept;
  for (Hearing& hearing : hearings) {
    std::vector<Hypothesis>& best = kept.emplace_back();
    std::pair least{std::numeric_limits<std::ptrdiff_t>::max(), true};
    for (const Hypothesis& explanation : hearing.explanations()) {
      const std::ptrdiff_t against = std::ranges::count_if(hearings, [&](Hearing& other) {
        return hearing.explanations().size() > 1 && &other != &hearing && other.attempt().visible &&
               other.refutes(explanation);
      });
      const std::pair doubt{against, std::ranges::any_of(explanation.parts, is_new)};
      if (doubt < least) best.clear();
      least = std::min(least, doubt);
      if (doubt == least) best.push_back(explanation);
    }
  }
  for (std::size_t i = 0; i < hearings.size(); ++i) hearings[i].explanations() = std::move(kept[i]);
}

std::vector<Verdict> hear(std::span<const Attempt> attempts, Diagnose diagnose, Job& job) {
  if (attempts.empty()) return {};
  std::deque<Hearing> hearings;
  for (const Attempt& attempt : attempts) hearings.emplace_back(attempt, job);
  const Convention convention = choose_convention(hearings, open_conventions(attempts));
  for (Hearing& hearing : hearings) {
    hearing.decide(convention);
    if (diagnose == Diagnose::yes) hearing.seek_explanations();
  }
  weigh_together(hearings);
  std::vector<Verdict> verdicts;
  verdicts.reserve(hearings.size());
  for (Hearing& hearing : hearings) verdicts.push_back(std::move(hearing).conclude());
  return verdicts;
}

}  // namespace

std::optional<Image> reduced_answer(const Reference& reference, const Answer& answer) {
  const int scale = answer.plotted ? 1 : reference.criteria().scale;
  const Image& picture = answer.image;
  if (scale == 1 || picture.width != std::int64_t{reference.width()} * scale ||
      picture.height != std::int64_t{reference.height()} * scale) {
    return std::nullopt;
  }
  Image cells(picture.width / scale, picture.height / scale);
  for (int y = 0; y < cells.height; ++y) {
    for (int x = 0; x < cells.width; ++x) {
      cells.at(x, y) = picture.at(x * scale + scale / 2, y * scale + scale / 2);
    }
  }
  return cells;
}

Verdict judge(const Reference& reference, const Answer& answer, Job& job, Diagnose diagnose) {
  const Attempt attempt{&reference, &answer};
  return std::move(hear({&attempt, 1}, diagnose, job)[0]);
}

std::vector<Verdict> judge_together(std::span<const Attempt> attempts, Job& job) {
  return hear(attempts, Diagnose::yes, job);
}

}  // namespace pgon
