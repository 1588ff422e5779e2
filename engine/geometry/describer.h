#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "engine/scene/display_list.h"

namespace pgon {

// Sets what follows from items' vertices: their bounds, pixels and flags. It is valid until the
// list grows. As a local copy of what it needs, it stays in registers while items are written.
class Describer {
 public:
  // What is true of any item so far.
  struct Summary {
    Fixed room = 0;  // negative if a vertex is outside the canvas
    bool shaded = false;
    bool sloped = false;
    bool perspective = false;
    bool translucent = false;
  };

  // For items of one kind.
  Describer(const DisplayList& list, ItemKind kind)
      : vertices_(list.vertices.data()),
        z_(list.z.empty() ? nullptr : list.z.data()),
        inverse_w_(list.inverse_w.empty() ? nullptr : list.inverse_w.data()),
        colors_(list.colors.data()),
        sampling_(list.sampling),
        margin_(list.margin_of(kind)),
        canvas_{{0, list.width}, {0, list.height}} {}

  const Summary& summary() const { return summary_; }

  // Until it is described, the item's `shaded` says whether the vertices' colours count.
  [[gnu::always_inline]] void describe(Item& item, std::span<const Corner> outline) {
    if (outline.size() == 4 && outline[3].vertex() == outline[0].vertex()) {
      return describe_by(item, outline.first<3>());
    }
    if (outline.size() == 2) return describe_by(item, outline.first<2>());
    if (!outline.empty()) return describe_by(item, outline);
    item.pixel = to_pixel(item.color);
    item.shaded = false;
  }

 private:
  // `outline` need not repeat a vertex.
  template <std::size_t Count>
  [[gnu::always_inline]] void describe_by(Item& item, std::span<const Corner, Count> outline) {
    const std::uint32_t first = outline[0].vertex();
    const auto rest = outline.template subspan<1>();
    const Box bounds = bounds_of(first, rest);
    const Color color = item.shaded ? colors_[first] : item.color;
    bool shaded = false;
    float least_alpha = color.a;
    if (item.shaded) {
#pragma GCC unroll 2
      for (const Corner corner : rest) {
        shaded |= differ(colors_[corner.vertex()], color);
        least_alpha = std::min(least_alpha, colors_[corner.vertex()].a);
      }
    }
    const bool sloped = varies(z_, first, rest);
    const bool perspective = shaded && varies(inverse_w_, first, rest);
    item.bounds = bounds;
    item.color = color;
    item.pixel = to_pixel(color);
    item.shaded = shaded;
    item.sloped = sloped;
    item.perspective = perspective;
    item.translucent = least_alpha < 1;
    summary_.shaded |= shaded;
    summary_.sloped |= sloped;
    summary_.perspective |= perspective;
    summary_.translucent |= least_alpha < 1;
  }

  template <class Corners>
  [[gnu::always_inline]] Box bounds_of(std::uint32_t first, Corners rest) {
    FixedPoint low = vertices_[first];
    FixedPoint high = low;
#pragma GCC unroll 2
    for (const Corner corner : rest) {
      const FixedPoint point = vertices_[corner.vertex()];
      low = {std::min(low.x, point.x), std::min(low.y, point.y)};
      high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    summary_.room |= low.x | low.y | (canvas_.columns.end * kGrid - high.x) |
                     (canvas_.rows.end * kGrid - high.y);
    return {intersect(
                {sampling_.first_column(low.x - margin_), sampling_.first_column(high.x + margin_)},
                canvas_.columns),
            intersect({sampling_.first_row(low.y - margin_), sampling_.first_row(high.y + margin_)},
                      canvas_.rows)};
  }

  // Without a branch for each channel. No channel is negative, so the sign of a zero is left out.
  static bool differ(const Color& a, const Color& b) {
    using Halves = std::array<std::uint64_t, 2>;
    const auto one = std::bit_cast<Halves>(a);
    const auto other = std::bit_cast<Halves>(b);
    return (((one[0] ^ other[0]) | (one[1] ^ other[1])) & 0x7fffffff7fffffff) != 0;
  }

  template <class Corners>
  [[gnu::always_inline]] static bool varies(const double* plane, std::uint32_t first,
                                            Corners rest) {
    if (plane == nullptr) return false;
    for (const Corner corner : rest) {
      if (plane[corner.vertex()] != plane[first]) return true;
    }
    return false;
  }

  const FixedPoint* vertices_;
  const double* z_;
  const double* inverse_w_;
  const Color* colors_;
  Sampling sampling_;
  Fixed margin_;
  Box canvas_;
  Summary summary_;
};

}  // namespace pgon
