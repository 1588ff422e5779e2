#pragma once

#include <cstdint>
#include <span>

#include "engine/geometry/figure.h"
#include "engine/geometry/lighting.h"

namespace pgon {

// Gives colours to a figure in world space. It chooses where the lights are evaluated, and with
// which normals. A computed normal is turned to the side that shows, so an open surface is lit on
// both. It never changes, so threads may share it.
class FigureShader {
 public:
  // What must have a colour of its own.
  enum class Rate : std::uint8_t { figure, face, point, corner };

  // All must outlive this.
  FigureShader(const Instance& instance, const Figure& world, const View& view,
               const std::optional<Lighting>& lighting, Shading shading, const Job& job);

  Rate rate() const { return rate_; }
  // Whether a point's colour depends on which side of the surface shows.
  bool is_two_sided() const { return two_sided_; }

  // The results are complete when these return. A face is the range of its corners.
  void shade_faces(std::span<const Range> faces, Color* colors) const;
  void shade_points(Range points, bool back, Color* colors) const;
  // Serves at every rate but `figure` and `face`. One face's colours follow another's.
  void shade_corners(std::span<const Range> faces, bool back, Color* colors) const;

 private:
  struct Facet {
    Vec3 center, normal;
  };

  void average_normals();
  void transform_normals();

  Vec3 place_of(std::uint32_t point) const {
    const Points& points = figure_.points;
    if (cartesian_) [[likely]]
      return {points.xy[point].x, points.xy[point].y, points.z[point]};
    return position(points[point]);
  }
  Color plain_color(std::uint32_t point) const {
    return instance_.faded(figure_.colors.empty() ? instance_.color : figure_.colors[point]);
  }
  Facet facet_of(Range face) const;

  const Instance& instance_;
  const Figure& figure_;
  const View& view_;
  const Lighting* lighting_;
  const Job& job_;
  bool cartesian_;  // every point has a z, and none a w
  bool flat_;
  bool two_sided_ = false;
  Rate rate_;
  std::span<const Vec3> normals_;  // in the world; empty where each face has its own
  Buffer<Vec3> own_normals_;
};

}  // namespace pgon
