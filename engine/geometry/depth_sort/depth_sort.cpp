#include "engine/geometry/depth_sort/depth_sort.h"

#include "engine/geometry/depth_sort/cells.h"
#include "engine/geometry/depth_sort/pieces.h"

namespace pgon {
namespace depth_sort {
namespace {

std::int64_t area_of(const Piece& piece) {
  return std::int64_t{piece.box.columns.size()} * piece.box.rows.size();
}

// Takes the farthest sheet that is left, and paints it once all that it hides has been painted.
// Those pieces are taken up in the same way, so a stack holds pieces that each wait for the next.
// Meeting one of them again closes a cycle.
class Sorter {
 public:
  Sorter(Pieces& pieces, const Job& job)
      : pieces_(pieces), job_(job), cells_(pieces.wholes(), job), states_(pieces.size()) {}

  // The pieces that were not split, from the back.
  std::vector<std::uint32_t> run() && {
    const auto wholes = std::uint32_t(pieces_.wholes().size());
    order_.reserve(wholes);
    for (std::uint32_t whole = 0; whole < wholes; ++whole) {
      candidates_.push_back(whole);
      while (!candidates_.empty()) step();
    }
    return std::move(order_);
  }

 private:
  enum class State : std::uint8_t { unpainted, waiting, painted };

  // The candidates from `first` on are those that the piece may hide. The one just before them is
  // the piece itself.
  struct Waiting {
    std::uint32_t piece;
    std::size_t first;
  };

  void step() {
    job_.check_at(steps_++);
    if (!stack_.empty() && candidates_.size() == stack_.back().first) return paint();
    const std::uint32_t index = candidates_.back();
    const Piece& other = pieces_[index];
    if (states_[index] == State::painted || (!stack_.empty() && !may_be_hidden(other))) {
      return candidates_.pop_back();
    }
    if (other.halves != kNone) {
      candidates_.back() = other.halves;
      return candidates_.push_back(other.halves + 1);
    }
    if (stack_.empty()) return take_up(index);
    switch (pieces_.relate(other, top())) {
      case Relation::unhidden: return candidates_.pop_back();
      case Relation::piercing: return split_smaller(index);
      case Relation::behind:
        return states_[index] == State::waiting ? break_cycle(index) : take_up(index);
    }
  }

  const Piece& top() const { return pieces_[stack_.back().piece]; }

  bool may_be_hidden(const Piece& other) const {
    return other.sheet != top().sheet && may_lie_behind(other, top()) &&
           overlap(other.box, top().box);
  }

  void take_up(std::uint32_t index) {
    states_[index] = State::waiting;
    const std::size_t first = candidates_.size();
    stack_.push_back({index, first});
    cells_.for_each_behind(
        pieces_[index], pieces_.wholes(),
        [&](std::uint32_t whole) { return states_[whole] == State::painted; },
        [&](std::uint32_t whole) {
          if (whole != index) candidates_.push_back(whole);
        });
    // The farthest first, which keeps the stack shallow.
    std::sort(candidates_.begin() + std::ptrdiff_t(first), candidates_.end(), std::greater());
    if (candidates_.capacity() > charged_) {
      job_.reserve(std::int64_t((candidates_.capacity() - charged_) * sizeof(std::uint32_t)));
      charged_ = candidates_.capacity();
    }
  }

  void paint() {
    order_.push_back(stack_.back().piece);
    set_painted(stack_.back().piece);
    stack_.pop_back();
    candidates_.pop_back();
  }

  // A piece that was split counts as painted once both halves are.
  void set_painted(std::uint32_t index) {
    for (;;) {
      states_[index] = State::painted;
      index = pieces_[index].parent;
      if (index == kNone) return;
      const std::uint32_t half = pieces_[index].halves;
      if (states_[half] != State::painted || states_[half + 1] != State::painted) return;
    }
  }

  // A floor that many small things pierce then stays whole.
  void split_smaller(std::uint32_t other) {
    const std::uint32_t piece = stack_.back().piece;
    const bool smaller = area_of(pieces_[other]) <= area_of(pieces_[piece]);
    smaller ? split(other, piece) : split(piece, other);
  }

  // A piece in front of a plane never lies behind one that is behind it. So a cycle through that
  // plane's own piece has a member on both sides.
  void break_cycle(std::uint32_t first) {
    const std::uint32_t last = stack_.back().piece;
    std::uint32_t smallest = kNone;
    std::uint32_t knife = kNone;
    for (auto member = stack_.rbegin(); member == stack_.rbegin() || member[-1].piece != first;
         ++member) {
      const Piece& piece = pieces_[member->piece];
      if (smallest != kNone && area_of(piece) >= area_of(pieces_[smallest])) continue;
      for (const std::uint32_t other : {last, first}) {
        if (!pieces_.straddles(piece, pieces_[other])) continue;
        smallest = member->piece;
        knife = other;
      }
    }
    // Without one, the depths are too close to tell apart and any order will do.
    if (smallest == kNone) return candidates_.pop_back();
    split(smallest, knife);
  }

  // A piece that was waiting, and those that it waited for, start again.
  void split(std::uint32_t index, std::uint32_t knife) {
    while (states_[index] == State::waiting) {
      states_[stack_.back().piece] = State::unpainted;
      candidates_.resize(stack_.back().first);
      stack_.pop_back();
    }
    pieces_.split(index, pieces_[knife]);
    states_.resize(pieces_.size());
    for (const std::uint32_t half : {pieces_.size() - 2, pieces_.size() - 1}) {
      if (pieces_[half].box.empty()) set_painted(half);
    }
  }

  Pieces& pieces_;
  const Job& job_;
  Cells cells_;
  std::vector<State> states_;
  std::vector<Waiting> stack_;
  std::vector<std::uint32_t> candidates_;
  std::vector<std::uint32_t> order_;
  std::uint64_t steps_ = 0;
  std::size_t charged_ = 1024;
};

// All but the items.
DisplayList painter_copy(DisplayList& list, const Job& job) {
  constexpr std::size_t kBytesPerVertex = sizeof(FixedPoint) + 2 * sizeof(double) + sizeof(Color);
  job.reserve(std::int64_t(list.vertices.size() * kBytesPerVertex +
                           list.corners.size() * sizeof(Corner) + list.bits.size() * 8));
  Buffer<Item> items = std::exchange(list.items, {});
  DisplayList copy = list;
  list.items = std::move(items);
  copy.visibility = Visibility::painter;
  return copy;
}

void add_item(std::uint32_t index, const Piece& piece, bool fringed, const DisplayList& list,
              SortedList& sorted) {
  Item item = list.items[index];
  if (piece.trim != kNoTrim) {
    ItemDetail detail = item.detail != kNoDetail ? list.details[item.detail] : ItemDetail{};
    detail.trim = piece.trim;
    item.detail = std::uint32_t(sorted.list.details.size());
    sorted.list.details.push_back(detail);
    // The columns stay, as the whole of each row is scanned before it is trimmed.
    if (!fringed) item.bounds.rows = piece.box.rows;
  }
  sorted.list.items.push_back(item);
  sorted.origins.push_back(index);
}

}  // namespace
}  // namespace depth_sort

void sort_by_depth(DisplayList& list, const Job& job) {
  using namespace depth_sort;
  Pieces pieces(list, job);
  const std::vector<std::uint32_t> order = Sorter(pieces, job).run();
  SortedList sorted{painter_copy(list, job)};
  sorted.list.items.reserve(order.size());
  for (const std::uint32_t index : order) {
    const Piece& piece = pieces[index];
    const Sheet& sheet = pieces.sheet_of(piece);
    add_item(piece.item, piece, sheet.fringed, list, sorted);
    if (sheet.outlined) add_item(piece.item - 1, piece, true, list, sorted);
  }
  sorted.list.trims = std::move(pieces).take_trims();
  list.sorted = std::make_shared<SortedList>(std::move(sorted));
}

}  // namespace pgon
