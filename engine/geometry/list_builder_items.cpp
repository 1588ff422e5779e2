// The part of ListBuilder that makes ellipses, seed fills, outlines and patterns.

#include <algorithm>

#include "engine/geometry/list_builder.h"

namespace pgon {

std::uint32_t ListBuilder::add_lone_corner(FixedPoint position, double z) {
  const auto vertex = std::uint32_t(list_.vertices.size());
  list_.vertices.push_back(position);
  if (z != 0) set_depth(z);
  list_.corners.emplace_back(vertex, true);
  contour_ = list_.corners.size();
  return vertex;
}

const Item& ListBuilder::add_ellipse(Vec2 center, Vec2 radii, double z, const ItemStyle& style) {
  const EllipseBox box = snap_ellipse(center, radii);
  const ItemStyle own = box.style_of(style);
  reserve(2, 2, 1);
  const std::uint32_t low = add_lone_corner(box.low, z);
  add_lone_corner(box.high, z);
  list_.corners[item_] = EllipseBox::first_corner(low, own);
  return end_item(own);
}

const Item& ListBuilder::add_seed_fill(Vec2 seed, const SeedFill& fill, ItemStyle style) {
  const FixedPoint position{snap(seed.x), snap(seed.y)};
  reserve(1, 1, 1);
  add_lone_corner(position, 0);
  job_.reserve(2 * sizeof(ItemDetail));
  ItemDetail detail = style.detail != kNoDetail ? list_.details[style.detail] : ItemDetail{};
  detail.seed_fill = fill;
  style.kind = ItemKind::seed_fill;
  style.vertex_colors = false;
  style.detail = std::uint32_t(list_.details.size());
  list_.details.push_back(detail);
  return end_item(style);
}

// A line's samples lie beside the edge, where a sloping face may be nearer than at the edge. As
// with glPolygonOffset, the bias is how much the face's depth changes over that distance.
double ListBuilder::depth_bias(const Item& face) const {
  const std::uint32_t first = list_.corners[face.first_corner].vertex();
  const auto position = [&](std::uint32_t vertex) {
    return Vec3{double(list_.vertices[vertex].x - list_.vertices[first].x) / scale_,
                double(list_.vertices[vertex].y - list_.vertices[first].y) / scale_,
                list_.z[vertex] - list_.z[first]};
  };
  Vec3 normal{};
  double low = 0;
  double high = 0;
  list_.for_each_edge(face, [&](std::uint32_t from, std::uint32_t to) {
    const Vec3 a = position(from);
    const Vec3 b = position(to);
    normal = {normal.x + a.y * b.z - a.z * b.y, normal.y + a.z * b.x - a.x * b.z,
              normal.z + a.x * b.y - a.y * b.x};
    low = std::min(low, b.z);
    high = std::max(high, b.z);
  });
  const double slope = (std::abs(normal.x) + std::abs(normal.y)) / std::abs(normal.z);
  // No part of the face is nearer than its nearest vertex, however steep it is.
  const double bias = std::fmin(slope, high - low) + (high - low) / 1024;
  return std::isfinite(std::abs(list_.z[first]) + 2 * bias) ? bias : 0;
}

const Item& ListBuilder::add_outline(const Color& color, bool depth_test) {
  const Item face = list_.items.back();
  const bool biased = depth_test && face.sloped;
  const double bias = biased ? depth_bias(face) : 0;
  reserve(biased ? face.corner_count : 0, face.corner_count, 1);
  for (const Corner corner : list_.corners_of(face)) {
    std::uint32_t vertex = corner.vertex();
    if (biased && corner.ends_contour()) {
      close_contour();
      continue;
    }
    if (biased) {
      list_.vertices.push_back(list_.vertices[vertex]);
      set_depth(list_.z[vertex] - bias);
      vertex = std::uint32_t(list_.vertices.size() - 1);
    }
    list_.corners.emplace_back(vertex, corner.ends_contour());
  }
  contour_ = list_.corners.size();
  ItemStyle style{face.shape, color, false, face.fill_rule, ItemKind::line, kNoDetail, face.curved};
  if (face.kind == ItemKind::ellipse) {
    const std::uint32_t low = list_.corners[item_].vertex();
    const EllipseBox box{list_.vertices[low], list_.vertices[list_.corners[item_ + 1].vertex()]};
    style.kind = ItemKind::ellipse_line;
    style = box.style_of(style);
    list_.corners[item_] = EllipseBox::first_corner(low, style);
  }
  end_item(style);
  // At equal depth the earlier item stays.
  const auto last = list_.items.end() - 1;
  if (depth_test) std::iter_swap(last - 1, last);
  return depth_test ? last[-1] : last[0];
}

std::uint32_t ListBuilder::add_pattern(int width, std::span<const std::uint8_t> cells) {
  // No more of it than the canvas can show.
  const int cell = list_.antialias;
  const int period = int(std::min<std::int64_t>(std::int64_t{width} * cell, list_.width));
  const int rows = int(std::min<std::size_t>(cells.size() / width, list_.height / cell));
  const BitRows bits{list_.bits.size(), std::size_t(period) / 64 + 2, rows};
  job_.reserve(std::int64_t(2 * (bits.words_per_row * rows * 8 + sizeof(ItemDetail))));
  list_.bits.resize(bits.first + bits.words_per_row * rows);
  for (int row = 0; row < rows; ++row) {
    job_.check_at(row);
    std::uint64_t* const words = &list_.bits[bits.first + row * bits.words_per_row];
    for (int x = 0; x < period; ++x) {
      const bool set = cells[std::size_t(row) * width + x / cell] != 0;
      words[x / 64] |= std::uint64_t{set} << (x % 64);
    }
    // The first 64 bits again, from the period on.
    for (int known = period; known < 64; known *= 2) words[0] |= words[0] << known;
    const std::uint64_t start = words[0];
    words[period / 64] |= start << (period % 64);
    words[period / 64 + 1] = start >> 1 >> (63 - period % 64);
  }
  list_.details.push_back({.pattern = Pattern{bits, period}});
  return std::uint32_t(list_.details.size() - 1);
}

}  // namespace pgon
