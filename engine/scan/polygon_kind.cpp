#include "engine/scan/polygon_kind.h"

#include <algorithm>
#include <set>
#include <vector>

namespace pgon {
namespace {

// The sign of the turn from a through b to c.
int turn(FixedPoint a, FixedPoint b, FixedPoint c) {
  const Int128 cross = turn_of(a, b, c);
  return cross > 0 ? 1 : cross < 0 ? -1 : 0;
}

struct Side {
  FixedPoint from, to;
  std::uint32_t next;  // along its contour

  FixedPoint first() const { return std::min(from, to); }
  FixedPoint last() const { return std::max(from, to); }
};

std::vector<Side> sides_of(const DisplayList& list, const Item& item) {
  std::vector<Side> sides;
  const std::span<const Corner> corners = list.corners_of(item);
  std::uint32_t start = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const auto count = std::uint32_t(sides.size());
    if (corners[i].ends_contour()) {
      if (count > start) sides.back().next = start;
      start = count;
      continue;
    }
    const FixedPoint from = list.vertices[corners[i].vertex()];
    const FixedPoint to = list.vertices[corners[i + 1].vertex()];
    if (from != to) sides.push_back({from, to, count + 1});
  }
  return sides;
}

bool is_degenerate(const std::vector<Side>& sides) {
  const auto in_line = [&](const Side& side) {
    return turn(sides[0].from, sides[0].to, side.to) == 0;
  };
  if (std::ranges::all_of(sides, in_line)) return true;
  std::vector<std::pair<FixedPoint, FixedPoint>> forward;
  std::vector<std::pair<FixedPoint, FixedPoint>> back;
  for (const Side& side : sides) {
    (side.from < side.to ? forward : back).emplace_back(side.first(), side.last());
  }
  if (forward.size() != back.size()) return false;
  std::ranges::sort(forward);
  std::ranges::sort(back);
  return forward == back;
}

bool meet(const Side& a, const Side& b) {
  const int from_side = turn(a.from, a.to, b.from);
  const int to_side = turn(a.from, a.to, b.to);
  if (from_side == 0 && to_side == 0) return a.first() <= b.last() && b.first() <= a.last();
  return from_side * to_side <= 0 && turn(b.from, b.to, a.from) * turn(b.from, b.to, a.to) <= 0;
}

// Shamos and Hoey's sweep: the first sides to meet are at some time neighbours on the sweep line.
class SimplicityTest {
 public:
  explicit SimplicityTest(const std::vector<Side>& sides)
      : sides_(sides), line_(Below{sides}), places_(sides.size()) {}

  bool is_simple(const Job& job) {
    std::vector<std::pair<FixedPoint, std::uint32_t>> vertices;
    vertices.reserve(sides_.size());
    for (std::uint32_t i = 0; i < sides_.size(); ++i) vertices.emplace_back(sides_[i].to, i);
    std::ranges::sort(vertices);
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      job.check_at(i);
      const auto [point, in] = vertices[i];
      if (i > 0 && vertices[i - 1].first == point) return false;
      const std::uint32_t out = sides_[in].next;
      for (const std::uint32_t side : {in, out}) {
        if (sides_[side].last() == point && !leave(side)) return false;
      }
      for (const std::uint32_t side : {in, out}) {
        if (sides_[side].first() == point && !enter(side)) return false;
      }
    }
    return true;
  }

 private:
  // For two sides on the sweep line that have not met so far.
  struct Below {
    const std::vector<Side>& sides;

    bool operator()(std::uint32_t a, std::uint32_t b) const {
      return sides[a].first() < sides[b].first() ? offset(sides[a], sides[b]) > 0
                                                 : offset(sides[b], sides[a]) < 0;
    }
    static int offset(const Side& earlier, const Side& later) {
      const int start = turn(earlier.first(), earlier.last(), later.first());
      return start != 0 ? start : turn(earlier.first(), earlier.last(), later.last());
    }
  };
  using Line = std::set<std::uint32_t, Below>;

  // Neighbours along a contour meet elsewhere only if they overlap, and then `enter` finds them
  // equal.
  bool apart(Line::iterator a, Line::iterator b) const {
    return sides_[*a].next == *b || sides_[*b].next == *a || !meet(sides_[*a], sides_[*b]);
  }

  bool enter(std::uint32_t side) {
    const auto [at, added] = line_.insert(side);
    places_[side] = at;
    return added && (at == line_.begin() || apart(std::prev(at), at)) &&
           (std::next(at) == line_.end() || apart(at, std::next(at)));
  }

  bool leave(std::uint32_t side) {
    const auto above = line_.erase(places_[side]);
    return above == line_.begin() || above == line_.end() || apart(std::prev(above), above);
  }

  const std::vector<Side>& sides_;
  Line line_;
  std::vector<Line::iterator> places_;
};

}  // namespace

PolygonKind classify_polygon(const DisplayList& list, const Item& item, const Job& job) {
  job.reserve(std::int64_t{item.corner_count} * 192);
  const std::vector<Side> sides = sides_of(list, item);
  if (is_degenerate(sides)) return PolygonKind::degenerate;
  if (!SimplicityTest(sides).is_simple(job)) return PolygonKind::self_intersecting;
  const auto turns = [&](int way) {
    return std::ranges::any_of(sides, [&](const Side& side) {
      return turn(side.from, side.to, sides[side.next].to) == way;
    });
  };
  const bool one_contour = sides.back().next == 0;
  return one_contour && turns(1) != turns(-1) ? PolygonKind::convex : PolygonKind::concave;
}

}  // namespace pgon
