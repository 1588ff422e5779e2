#include "engine/judge/judge.h"

#include <algorithm>
#include <deque>
#include <set>
#include <tuple>

#include "engine/judge/diagnosis/messages.h"
#include "engine/judge/diagnosis/sketch.h"
#include "engine/judge/locate.h"

namespace pgon {
namespace {

constexpr std::size_t kFirstWrong = 10;

bool passes(const Criteria& criteria, const PixelCounts& pixels) {
  // A score is a quotient, so one that equals the minimum on paper may fall short by a rounding.
  return pixels.wrong() <= criteria.max_wrong.value_or(0) ||
         (criteria.min_score && pixels.score() >= *criteria.min_score - 1e-12);
}

// One attempt on its way to a verdict.
class Hearing {
 public:
  Hearing(const Attempt& attempt, Job& job)
      : attempt_(attempt),
        reference_(*attempt.reference),
        criteria_(reference_.criteria()),
        job_(job) {
    const Image& given = attempt.answer->image;
    fits_ = given.width == std::int64_t{reference_.width()} * scale() &&
            given.height == std::int64_t{reference_.height()} * scale();
    if (fits_ && scale() > 1) reduced_ = read_cell_middles(given, scale());
  }

  const Attempt& attempt() const { return attempt_; }
  bool fits() const { return fits_; }

  // The part of a convention that this attempt's criteria leave open.
  Convention narrowed(const Convention& convention) const {
    const Convention& plainest = reference_.conventions()[0];
    Convention own{plainest.sample && convention.sample ? convention.sample : plainest.sample,
                   plainest.ties && convention.ties ? convention.ties : plainest.ties};
    for (const Mistake& mistake : convention.allowed.mistakes()) {
      if (std::ranges::count(criteria_.allow, mistake) > 0) own.allowed = own.allowed.with(mistake);
    }
    return own;
  }

  // It may stop early once it has failed and more than `limit` pixels are wrong.
  const Tally& compare(const Convention& wide, std::int64_t limit) {
    const Convention convention = admitted(narrowed(wide));
    limit =
        criteria_.min_score ? Trial::kNoLimit : std::max(limit, criteria_.max_wrong.value_or(0));
    if (!compared_ || *compared_ != convention || !tally_.complete) {
      Trial& own = trial(convention);
      const bool last = limit == Trial::kNoLimit;
      tally_ = own.compare(own.recipe(Switches(convention.allowed)), {{}, limit, last});
      compared_ = convention;
      marked_ = last;
    }
    return tally_;
  }

  // A rough cost of each convention, from a few of the rows that are wrong under the plainest.
  void add_costs(std::span<const Convention> conventions, std::span<std::int64_t> costs) {
    const Tally& plain = compare(conventions[0], Trial::kNoLimit);
    if (plain.spots.empty()) return;
    std::map<const Trial*, Sketch> sketches;
    for (std::size_t i = 0; i < conventions.size(); ++i) {
      const Convention convention = admitted(narrowed(conventions[i]));
      Trial& own = trial(convention);
      Sketch& sketch = sketches.try_emplace(&own, own, Switches(), plain.spots, 8).first->second;
      costs[i] += sketch.cost(Switches(convention.allowed), std::numeric_limits<int>::max()).value;
    }
  }

  void decide(const Convention& wide) {
    verdict_.convention = narrowed(wide);
    verdict_.width = reference_.width();
    verdict_.height = reference_.height();
    if (attempt_.answer->plotted) verdict_.skipped_lines = attempt_.answer->skipped_lines;
    if (!fits_) {
      refuse_size();
      return;
    }
    const Convention& convention = verdict_.convention = admitted(verdict_.convention);
    if (!marked_) compared_.reset();
    compare(wide, Trial::kNoLimit);
    Trial& own = trial(convention);
    verdict_.pixels = tally_.pixels;
    verdict_.score = tally_.pixels.score();
    verdict_.pass = passes(criteria_, tally_.pixels);
    verdict_.exact = tally_.identical && convention.allowed.empty();
    verdict_.marks = std::move(tally_.marks);
    verdict_.expected = convention.allowed.empty()
                            ? own.model().image(job_)
                            : std::make_shared<const Image>(draw_whole(
                                  own.model(), own.recipe(Switches(convention.allowed)), job_));
    list_first_wrong(own.model());
  }

  void seek_explanations() {
    if (!fits_ || verdict_.pass) return;
    Trial& own = trial(verdict_.convention);
    const Variant& accepted = verdict_.convention.allowed;
    explanations_ = diagnose(own, accepted, criteria_.allow, tally_);
    if (!explanations_.empty() || own.match() != Match::pixel || own.model().list() == nullptr)
      return;
    // The program's rounding, which this match counts as wrong, may hide its mistake.
    own.set_match(Match::valid);
    const Tally beyond_rounding = own.compare(own.recipe(Switches(accepted)), {});
    if (beyond_rounding.wrong() == 0) return;
    explanations_ = diagnose(own, accepted, criteria_.allow, beyond_rounding);
    const double share = double(beyond_rounding.wrong()) / double(tally_.wrong());
    for (Hypothesis& explanation : explanations_) {
      explanation.explained *= share;
      for (Hypothesis::Part& part : explanation.parts) part.explains *= share;
    }
  }

  std::vector<Hypothesis>& explanations() { return explanations_; }

  // Whether this answer would be further from right if the program also made these mistakes.
  bool refutes(const Hypothesis& suspected) {
    if (!fits_ || (verdict_.pixels.wrong() > 0 && explanations_.empty())) return false;
    Variant suspects;
    for (const Hypothesis::Part& part : suspected.parts) suspects = suspects.with(part.mistake);
    const auto spoils = [&](const Variant& known) {
      return wrong_under(known.with(suspects)) > wrong_under(known);
    };
    if (explanations_.empty()) return spoils(verdict_.convention.allowed);
    return std::ranges::all_of(explanations_, spoils, &Hypothesis::variant);
  }

  Verdict conclude() && {
    if (!fits_) return std::move(verdict_);
    report(explanations_, trial(verdict_.convention), verdict_);
    verdict_.summary = summarize(verdict_, image());
    return std::move(verdict_);
  }

 private:
  int scale() const { return attempt_.answer->plotted ? 1 : criteria_.scale; }
  const Image& image() const { return scale() > 1 ? reduced_ : attempt_.answer->image; }

  Trial& trial(const Convention& convention) {
    const Model& model = reference_.model(convention, job_);
    return trials_.try_emplace(&model, model, criteria_, image(), job_, criteria_.match)
        .first->second;
  }

  // Without the mistakes that cannot apply to this scene and this answer.
  Convention admitted(const Convention& convention) {
    Convention own = convention;
    for (const Mistake& mistake : convention.allowed.mistakes()) {
      if (trial(convention).admits(Switches(Variant(mistake)))) continue;
      own.allowed = own.allowed.without(mistake.cause);
    }
    return own;
  }

  std::int64_t wrong_under(const Variant& variant) {
    Convention convention = verdict_.convention;
    convention.allowed = variant;
    const auto [found, added] = wrong_under_.try_emplace(admitted(convention).allowed);
    Trial& own = trial(convention);
    if (added) {
      found->second = own.compare(own.recipe(Switches(found->first)), {{}, tally_.wrong()}).wrong();
    }
    return found->second;
  }

  void refuse_size() {
    const Image& given = attempt_.answer->image;
    verdict_.expected = reference_.model(verdict_.convention, job_).image(job_);
    const Buffer<Pixel>& pixels = verdict_.expected->pixels;
    verdict_.pixels.painted = verdict_.pixels.missing =
        std::ssize(pixels) - std::ranges::count(pixels, reference_.background());
    verdict_.diagnosis = {wrong_size(given.width, given.height, scale(), verdict_)};
    verdict_.explanations = {Variant(verdict_.diagnosis[0].mistake)};
    verdict_.summary = "The picture has the wrong size, so no pixel could be compared.";
  }

  void list_first_wrong(const Model& model) {
    const std::size_t count = std::min<std::size_t>(kFirstWrong, verdict_.pixels.wrong());
    for (std::size_t i = 0; verdict_.first_wrong.size() < count; ++i) {
      if (verdict_.marks[i] <= Mark::excused) continue;
      const int x = int(i % verdict_.width);
      const int y = int(i / verdict_.width);
      verdict_.first_wrong.push_back(
          {x, y, shape_near(model, x, y, job_), verdict_.expected->at(x, y), image().at(x, y)});
    }
  }

  const Attempt& attempt_;
  const Reference& reference_;
  const Criteria& criteria_;
  Job& job_;
  bool fits_;
  Image reduced_;
  std::map<const Model*, Trial> trials_;
  std::optional<Convention> compared_;  // what `tally_` is of
  bool marked_ = false;
  Tally tally_;
  Verdict verdict_;
  std::vector<Hypothesis> explanations_;
  std::map<Variant, std::int64_t> wrong_under_;
};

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

Image read_cell_middles(const Image& picture, int scale) {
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
