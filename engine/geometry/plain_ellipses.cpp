#include "engine/geometry/plain_ellipses.h"

#include "engine/geometry/instance.h"

namespace pgon {

bool is_plain_ellipse(const Scene& scene, const Shape& shape) {
  if (shape.type != ShapeType::circle && shape.type != ShapeType::ellipse) return false;
  const ShapeDetails& details = scene.details_of(shape);
  return scene.z.empty() && scene.w.empty() && details.segments == 0 &&
         details.transform == kNone && details.pattern == kNone && !details.outline;
}

std::uint32_t add_plain_ellipses(const Scene& scene, Range shapes, FillRule fill_rule,
                                 ListBuilder& builder, const Job& job) {
  // So few stay in cache from being counted to being completed.
  constexpr std::uint32_t kMost = 128;
  const std::uint32_t first = shapes.first;
  std::uint32_t count = 0;
  while (count < std::min(kMost, shapes.count) &&
         is_plain_ellipse(scene, scene.shapes[first + count])) {
    job.check_at(first + count++);
  }
  const std::uint32_t first_vertex = builder.add_vertices(2 * std::size_t{count}, {});
  FixedPoint* const positions = builder.vertices_from(first_vertex).positions;
  const ItemBlock block = builder.add_items(count, 2 * std::size_t{count});
  for (std::uint32_t i = 0, corner = 0; i < count; ++i, corner += 2) {
    const Shape& shape = scene.shapes[first + i];
    const ShapeDetails& details = scene.details_of(shape);
    ItemStyle style{first + i, faded(shape.color.value_or(kWhite), shape.opacity), false,
                    shape.fill_rule.value_or(fill_rule),
                    details.fill.value_or(true) ? ItemKind::ellipse : ItemKind::ellipse_line};
    blaming_shape(first + i, [&] {
      const EllipseBox box = builder.snap_ellipse(scene.xy[shape.points.first], details.radii);
      positions[corner] = box.low;
      positions[corner + 1] = box.high;
      style = box.style_of(style);
    });
    block.corners[corner] = EllipseBox::first_corner(first_vertex + corner, style);
    block.corners[corner + 1] = {first_vertex + corner + 1, true};
    ListBuilder::start_item(style, block.items[i]);
    block.items[i].first_corner = block.first_corner + corner;
    block.items[i].corner_count = 2;
  }
  builder.complete_items({block.items, count});
  return first + count;
}

}  // namespace pgon
