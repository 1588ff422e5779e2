#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/judge/compare/comparison.h"
#include "engine/judge/compare/sieve.h"

namespace pgon {

// A pixel that is accepted only because its sample may fall on the wrong side of an edge that it
// lies exactly on.
struct WrongTie {
  Spot at;
  EdgeKey edge;
};

// Judges the pixels of some rows under one recipe. One serves one thread.
class RowJudge {
 public:
  struct Ruling {
    int x;
    Mark mark;
    bool painted;
  };

  RowJudge(const Trial& trial, const Recipe& recipe, std::span<const int> rows);

  // The calls below are about this row.
  void seek(int y);
  bool is_identical() const;
  // Returns how many pixels are painted, the excused ones included. See Trial::Scope for `rough`.
  std::int64_t judge(std::vector<WrongTie>& wrong_ties, bool rough);
  // Those of the last `judge` or `rejudge`, for pixels that are not plainly right.
  std::span<const Ruling> rulings() const { return rulings_; }

  // Calls `visit` with the edge of each tie whose side decides a pixel's colour, among the sorted
  // `edges`.
  void for_each_deciding_tie(std::span<const EdgeKey> edges,
                             const std::function<void(const EdgeKey&)>& visit);
  // Rules on those of the ascending columns that are wrong once the sorted edges' ties hold.
  void rejudge(std::span<const int> columns, std::span<const EdgeKey> strict);

 private:
  static std::vector<int> rows_to_draw(std::span<const int> rows, int reach, int height);

  void rule(int x, Mark mark);
  void rule_wrong(int x) { rule(x, matcher_.classify(expected_[x], actual_[x])); }
  bool is_vacated(int x) const;
  Box around(int x) const;
  bool shows_a_neighbor(int x) const;
  bool has_vanished(int x) const;
  void excuse_by_neighbors();
  void draw_neighbors();
  void find_doubts();
  void find_deciding_doubts();
  void rule_on_hopeless();
  bool sample_is_wrong();
  void judge_by_evidence(std::vector<WrongTie>& wrong_ties);
  void appeal(std::vector<WrongTie>& wrong_ties);
  void note_wrong_ties(int x, std::vector<WrongTie>& wrong_ties);
  template <class Visit>
  void for_each_evidence(Drawing& drawing, std::span<const int> columns, const Visit& visit);

  const Trial& trial_;
  const Model& model_;
  const Recipe& recipe_;
  Matcher matcher_;
  Leeway leeway_;
  bool uses_evidence_;
  bool soft_everywhere_;
  bool uses_neighbors_;
  Region region_;
  std::unique_ptr<Drawing> drawing_;
  int appeals_;
  // Each is made at first need.
  std::unique_ptr<Drawing> exact_;
  std::optional<Sieve> sieve_;

  int y_ = 0;
  std::span<const Pixel> expected_;
  std::span<const Pixel> actual_;
  Buffer<Pixel> undone_;
  struct KeptRow {
    int y = -1;
    Buffer<Pixel> pixels;
  };
  std::array<KeptRow, 3> around_;  // row y is at y % 3
  std::vector<int> columns_;
  std::vector<int> sample_;
  std::vector<Nearness> doubts_;
  std::vector<Evidence> evidence_;
  std::vector<Ruling> rulings_;
};

}  // namespace pgon
