#include "engine/judge/hearing.h"

#include <algorithm>

#include "engine/judge/diagnosis/messages.h"
#include "engine/judge/diagnosis/sketch.h"
#include "engine/judge/locate.h"

namespace pgon {
namespace {

constexpr std::size_t kFirstWrong = 10;

}  // namespace

bool passes(const Criteria& criteria, const PixelCounts& pixels) {
  // A score is a quotient, so one that equals the minimum on paper may fall short by a rounding.
  return pixels.wrong() <= criteria.max_wrong.value_or(0) ||
         (criteria.min_score && pixels.score() >= *criteria.min_score - 1e-12);
}

Convention Hearing::narrowed(const Convention& convention) const {
  const Convention& plainest = reference_.conventions()[0];
  Convention own{plainest.sample && convention.sample ? convention.sample : plainest.sample,
                 plainest.ties && convention.ties ? convention.ties : plainest.ties};
  for (const Mistake& mistake : convention.allowed.mistakes()) {
    if (std::ranges::count(criteria_.allow, mistake) > 0) own.allowed = own.allowed.with(mistake);
  }
  return own;
}

const Tally& Hearing::compare(const Convention& wide, std::int64_t limit) {
  const Convention convention = admitted(narrowed(wide));
  limit = criteria_.min_score ? Trial::kNoLimit : std::max(limit, criteria_.max_wrong.value_or(0));
  if (!compared_ || *compared_ != convention || !tally_.complete) {
    Trial& own = trial(convention);
    const bool last = limit == Trial::kNoLimit;
    tally_ = own.compare(own.recipe(Switches(convention.allowed)), {{}, limit, last});
    compared_ = convention;
    marked_ = last;
  }
  return tally_;
}

void Hearing::add_costs(std::span<const Convention> conventions, std::span<std::int64_t> costs) {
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

void Hearing::decide(const Convention& wide) {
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

void Hearing::seek_explanations() {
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

bool Hearing::refutes(const Hypothesis& suspected) {
  if (!fits_ || (verdict_.pixels.wrong() > 0 && explanations_.empty())) return false;
  Variant suspects;
  for (const Hypothesis::Part& part : suspected.parts) suspects = suspects.with(part.mistake);
  const auto spoils = [&](const Variant& known) {
    return wrong_under(known.with(suspects)) > wrong_under(known);
  };
  if (explanations_.empty()) return spoils(verdict_.convention.allowed);
  return std::ranges::all_of(explanations_, spoils, &Hypothesis::variant);
}

Verdict Hearing::conclude() && {
  if (!fits_) return std::move(verdict_);
  report(explanations_, trial(verdict_.convention), verdict_);
  verdict_.summary = summarize(verdict_, image());
  return std::move(verdict_);
}

Trial& Hearing::trial(const Convention& convention) {
  const Model& model = reference_.model(convention, job_);
  return trials_.try_emplace(&model, model, criteria_, image(), job_, criteria_.match)
      .first->second;
}

Convention Hearing::admitted(const Convention& convention) {
  Convention own = convention;
  for (const Mistake& mistake : convention.allowed.mistakes()) {
    if (trial(convention).admits(Switches(Variant(mistake)))) continue;
    own.allowed = own.allowed.without(mistake.cause);
  }
  return own;
}

std::int64_t Hearing::wrong_under(const Variant& variant) {
  Convention convention = verdict_.convention;
  convention.allowed = variant;
  const auto [found, added] = wrong_under_.try_emplace(admitted(convention).allowed);
  Trial& own = trial(convention);
  if (added) {
    found->second = own.compare(own.recipe(Switches(found->first)), {{}, tally_.wrong()}).wrong();
  }
  return found->second;
}

void Hearing::refuse_size() {
  const Image& given = attempt_.answer->image;
  verdict_.expected = reference_.model(verdict_.convention, job_).image(job_);
  const Buffer<Pixel>& pixels = verdict_.expected->pixels;
  verdict_.pixels.painted = verdict_.pixels.missing =
      std::ssize(pixels) - std::ranges::count(pixels, reference_.background());
  verdict_.diagnosis = {wrong_size(given.width, given.height, scale(), verdict_)};
  verdict_.explanations = {Variant(verdict_.diagnosis[0].mistake)};
  verdict_.summary = "The picture has the wrong size, so no pixel could be compared.";
}

void Hearing::list_first_wrong(const Model& model) {
  const std::size_t count = std::min<std::size_t>(kFirstWrong, verdict_.pixels.wrong());
  for (std::size_t i = 0; verdict_.first_wrong.size() < count; ++i) {
    if (verdict_.marks[i] <= Mark::excused) continue;
    const int x = int(i % verdict_.width);
    const int y = int(i / verdict_.width);
    verdict_.first_wrong.push_back(
        {x, y, shape_near(model, x, y, job_), verdict_.expected->at(x, y), image().at(x, y)});
  }
}

}  // namespace pgon
