#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "engine/judge/compare/comparison.h"

namespace pgon {

// Looks for the variants whose pictures come nearest to an answer in some rows. From the best one
// so far it ranks every further mistake by a sketch, and compares only the finalists in earnest.
class Search {
 public:
  // The most that act together, apart from the allowed ones.
  static constexpr int kMaxMistakes = 4;

  struct Scope {
    std::vector<int> rows;  // ascending
    int sketch_rows;
    int steps;     // how many variants may be extended
    int patience;  // and how many, if none comes much nearer than the first
    bool pictures_only;
    bool shared;  // whether a candidate takes so long that threads should share them
  };

  Search(Trial& trial, std::span<const Mistake> allow, Scope scope)
      : trial_(trial), allow_(allow), scope_(std::move(scope)) {}

  void run(std::span<const Variant> roots);
  // Tries each further mistake on the variant, unless that has been done. One that leaves more
  // than `share_left` of the variant's faults need not be compared.
  void extend(const Variant& variant, std::optional<double> share_left = {});

  // The comparison in the scope's rows.
  const Tally& tally(const Variant& variant);
  void remember(const Variant& variant, Tally tally);
  // Those that were compared to the end, the fewest wrong pixels first, and then the simplest.
  std::vector<Variant> ranking() const;

  bool is_allowed(const Mistake& mistake) const;
  int count_mistakes(const Variant& variant) const;

 private:
  bool is_spent() const;
  Tally compare(const Variant& variant, std::int64_t limit) const;
  void keep(const Variant& variant, Tally tally);
  // Calls `work(index, slot)` for `size` indices at once, and then `collect(index)` for each in
  // turn.
  template <class Work, class Collect>
  void in_batches(std::size_t count, std::size_t size, const Work& work, const Collect& collect);
  std::vector<Variant> children_of(const Variant& parent);
  std::vector<Variant> finalists(const Variant& parent, std::optional<double> share_left);

  Trial& trial_;
  std::span<const Mistake> allow_;
  Scope scope_;
  std::map<Variant, Tally> tallies_;
  std::set<Variant> extended_;
  double effort_ = 0;  // so far, in the unit of Model::effort
  std::int64_t fewest_wrong_ = Trial::kNoLimit;
};

}  // namespace pgon
