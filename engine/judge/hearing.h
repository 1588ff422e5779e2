#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "engine/judge/diagnosis/diagnosis.h"
#include "engine/judge/judge.h"

namespace pgon {

bool passes(const Criteria& criteria, const PixelCounts& pixels);

// One attempt on its way to a verdict.
class Hearing {
 public:
  Hearing(const Attempt& attempt, Job& job)
      : attempt_(attempt),
        reference_(*attempt.reference),
        criteria_(reference_.criteria()),
        job_(job),
        reduced_(reduced_answer(reference_, *attempt.answer)),
        fits_(reduced_ || (scale() == 1 && image().width == reference_.width() &&
                           image().height == reference_.height())) {}

  const Attempt& attempt() const { return attempt_; }
  bool fits() const { return fits_; }

  // The part of a convention that this attempt's criteria leave open.
  Convention narrowed(const Convention& convention) const;

  // It may stop early once it has failed and more than `limit` pixels are wrong.
  const Tally& compare(const Convention& wide, std::int64_t limit);

  // A rough cost of each convention, from a few of the rows that are wrong under the plainest.
  void add_costs(std::span<const Convention> conventions, std::span<std::int64_t> costs);
  void decide(const Convention& wide);
  void seek_explanations();

  std::vector<Hypothesis>& explanations() { return explanations_; }

  // Whether this answer would be further from right if the program also made these mistakes.
  bool refutes(const Hypothesis& suspected);
  Verdict conclude() &&;

 private:
  int scale() const { return attempt_.answer->plotted ? 1 : criteria_.scale; }
  const Image& image() const { return reduced_ ? *reduced_ : attempt_.answer->image; }

  Trial& trial(const Convention& convention);

  // Without the mistakes that cannot apply to this scene and this answer.
  Convention admitted(const Convention& convention);
  std::int64_t wrong_under(const Variant& variant);
  void refuse_size();
  void list_first_wrong(const Model& model);

  const Attempt& attempt_;
  const Reference& reference_;
  const Criteria& criteria_;
  Job& job_;
  std::optional<Image> reduced_;
  bool fits_;
  std::map<const Model*, Trial> trials_;
  std::optional<Convention> compared_;  // what `tally_` is of
  bool marked_ = false;
  Tally tally_;
  Verdict verdict_;
  std::vector<Hypothesis> explanations_;
  std::map<Variant, std::int64_t> wrong_under_;
};

}  // namespace pgon
