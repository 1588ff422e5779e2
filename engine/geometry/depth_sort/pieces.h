#pragma once

#include <cstdint>
#include <vector>

#include "engine/core/job.h"
#include "engine/geometry/depth_sort/region.h"
#include "engine/scene/display_list.h"
#include "engine/scene/points.h"

namespace pgon::depth_sort {

// An item as a plane. One that is not planar has the plane that fits it best.
struct Sheet {
  Ramp depth;
  bool outlined;  // the item before it is its outline, which is painted with it
  bool fringed;   // it has lines, which cover samples a little outside its region
};

// A sheet, or a convex part of one.
struct Piece {
  Box box;  // holds its samples
  double near, far;
  std::uint32_t sheet;
  std::uint32_t item;
  Range region;
  std::uint32_t parent = kNone;
  std::uint32_t halves = kNone;  // the first of the two that it has been split into
  std::uint32_t trim = kNoTrim;
};

inline bool overlap(const Box& a, const Box& b) {
  return !Box{intersect(a.columns, b.columns), intersect(a.rows, b.rows)}.empty();
}

// The test of z extents. At equal depth the later item is behind.
inline bool may_lie_behind(const Piece& a, const Piece& b) {
  return a.far > b.near || (a.far == b.near && a.item > b.item);
}

// Whether some of one piece is hidden by another.
enum class Relation : std::uint8_t { unhidden, behind, piercing };

// A list's items as convex pieces in space. The first pieces are the whole sheets, in the order of
// their farthest points, from the back.
class Pieces {
 public:
  Pieces(const DisplayList& list, const Job& job);

  std::uint32_t size() const { return std::uint32_t(pieces_.size()); }
  std::span<const Piece> wholes() const { return {pieces_.data(), sheets_.size()}; }
  // Valid until the next split.
  const Piece& operator[](std::uint32_t index) const { return pieces_[index]; }
  const Sheet& sheet_of(const Piece& piece) const { return sheets_[piece.sheet]; }

  // Newell's later tests, of planes and of projections: how `other` lies toward `piece`.
  Relation relate(const Piece& other, const Piece& piece);

  // Whether the piece lies on both sides of the other's plane.
  bool straddles(const Piece& piece, const Piece& other) const;
  // Adds its two halves, of which one may have no sample.
  void split(std::uint32_t index, const Piece& other);

  std::vector<Trim> take_trims() && { return std::move(trims_); }

 private:
  // How much farther one plane is than another, and how much of that counts as nothing.
  struct Gap {
    Ramp ramp;
    double tolerance;
  };

  void add_whole(std::uint32_t index, double near, double far);
  Ramp fit_plane(const Item& item);
  void find_region(const Item& item, const Box& box);
  void add_half(std::uint32_t index, const Ramp& side, const Trim& trim);

  Gap gap(const Piece& a, const Piece& b) const;
  Region region_of(const Piece& piece) const { return piece.region.of(corners_); }
  double margin_of(const Sheet& sheet) const;
  Range store_region();

  const DisplayList& list_;
  const Job& job_;
  double scale_;      // a power of two that brings depths near 1
  double tolerance_;  // a quarter of what the pixel rules allow
  std::vector<Sheet> sheets_;
  std::vector<Piece> pieces_;
  std::vector<Vec2> corners_;
  std::vector<Trim> trims_;
  std::vector<Vec3> places_;  // of the item at hand
  std::vector<Vec2> region_, scratch_;
};

}  // namespace pgon::depth_sort
