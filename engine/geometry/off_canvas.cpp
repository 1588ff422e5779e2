#include "engine/geometry/off_canvas.h"

#include <algorithm>

#include "engine/core/chunks.h"
#include "engine/geometry/plain_polygons.h"

namespace pgon {
namespace {

// In pixels: more than a line or a dot reaches from its vertices.
constexpr double kMargin = 4;

// A shape stays if it has a fault to report, or if its colours bear on how others are
// painted.
[[gnu::always_inline]] inline bool is_out_of_sight(const Scene& scene, const Shape& shape,
                                                   Vec2 canvas, const ListBuilder& builder) {
  const bool flat = shape.first_color == kNone && scene.w.empty();
  const bool opaque = shape.opacity == 1 && (!shape.color || shape.color->a == 1);
  if (!flat || !opaque || !is_plain(scene, shape) || shape.points.count == 0) return false;
  Vec2 low = scene.xy[shape.points.first];
  Vec2 high = low;
  for (const Vec2 point : shape.points.of(scene.xy).subspan(1)) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  const double gap = std::max({low.x - canvas.x, low.y - canvas.y, -high.x, -high.y});
  return gap > kMargin && builder.fits(std::min(low.x, low.y)) &&
         builder.fits(std::max(high.x, high.y));
}

}  // namespace

std::vector<Range> shapes_in_sight(const Scene& scene, const Settings& settings,
                                   const ListBuilder& builder, const Job& job) {
  constexpr std::uint32_t kSamples = 64;
  constexpr std::uint32_t kMostSeen = 4;
  const auto shapes = std::uint32_t(scene.shapes.size());
  const Vec2 canvas{double(settings.width), double(settings.height)};
  std::uint32_t seen = shapes < 4 * kSamples ? kSamples : 0;
  for (std::uint32_t i = 0; i < kSamples && seen <= kMostSeen; ++i) {
    seen += is_out_of_sight(scene, scene.shapes[shapes / kSamples * i], canvas, builder) ? 0 : 1;
  }
  if (seen > kMostSeen) return {{0, shapes}};

  std::vector<std::vector<Range>> parts(chunk_count(shapes));
  for_each_chunk(job, shapes, [&](Range chunk) {
    std::vector<Range>& part = parts[chunk.first / kChunk];
    for (std::uint32_t index = chunk.first; index < chunk.end(); ++index) {
      if (is_out_of_sight(scene, scene.shapes[index], canvas, builder)) continue;
      if (part.empty() || part.back().end() < index) part.push_back({index, 0});
      ++part.back().count;
    }
  });
  std::vector<Range> stretches;
  for (const auto& part : parts) stretches.insert(stretches.end(), part.begin(), part.end());
  return stretches;
}

}  // namespace pgon
