#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "engine/scene/hull.h"

namespace pgon {

// Sets what follows from items' vertices: their bounds, pixels and flags. It is valid until the
// list grows. As a local copy of what it needs, it stays in registers while items are written.
class Describer {
 public:
  // What is true of any item so far.
  struct Summary {
    FixedPair outside{};  // not zero if a vertex is outside the canvas
    bool shaded = false;
    bool sloped = false;
    bool level = false;
    bool perspective = false;
    bool translucent = false;

    bool leaves_canvas() const { return (outside[0] | outside[1]) != 0; }
  };

  // For items of one kind.
  Describer(const DisplayList& list, ItemKind kind)
      : vertices_(list.vertices.data()),
        z_(list.z.empty() ? nullptr : list.z.data()),
        inverse_w_(list.inverse_w.empty() ? nullptr : list.inverse_w.data()),
        colors_(list.colors.data()),
        to_sample_(DoublePair{double(list.sampling.x_tie), double(list.sampling.y_tie)} +
                   ((kGrid - 1) / 2.0 - double(list.sampling.offset))),
        margin_(double(list.margin_of(kind))),
        size_{double(list.width), double(list.height)} {}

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
    const Box bounds = bounds_of(Hull(vertices_, outline));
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
    summary_.level |= !sloped;
    summary_.perspective |= perspective;
    summary_.translucent |= least_alpha < 1;
  }

  [[gnu::always_inline]] Box bounds_of(const Hull& hull) {
    const DoublePair low = hull.low - kRounder;
    const DoublePair high = hull.high - kRounder;
    summary_.outside |= (low < 0) | (high > size_ * kGrid);
    // Sampling::first_column and first_row. A quotient is 1 / (2 kGrid) from any tie.
    const DoublePair begin = (low + (to_sample_ - margin_)) * (1.0 / kGrid);
    const DoublePair end = (high + (to_sample_ + margin_)) * (1.0 / kGrid);
    using Ints = std::int32_t __attribute__((vector_size(16)));
    const auto first = std::bit_cast<Ints>((begin > 0 ? begin : 0) + kRounder);
    const auto last = std::bit_cast<Ints>((end < size_ ? end : size_) + kRounder);
    return std::bit_cast<Box>(Ints(__builtin_shufflevector(first, last, 0, 4, 2, 6)));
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
  DoublePair to_sample_;
  double margin_;
  DoublePair size_;
  Summary summary_;
};

}  // namespace pgon
