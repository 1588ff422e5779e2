#include "tests/oracle/oracle.h"

#include <gmpxx.h>

#include <algorithm>

namespace oracle {
namespace {

using Exact = mpq_class;

Exact exact(std::int64_t units) {
  return Exact(mpz_class(long{units})) / long{kOne};
}

Exact sample_at(const Scene& scene, int pixel) {
  return scene.center ? Exact(2 * pixel + 1, 2) : Exact(pixel);
}

// r / w, g / w, b / w, a / w, 1 / w and z: what is linear on the screen.
using Linear = std::array<Exact, 6>;

Linear linear_at(const Polygon& polygon, const Vertex& vertex) {
  const Rgba& color = polygon.vertex_colors ? vertex.color : polygon.color;
  const Exact inverse_w(1, vertex.w);
  return {exact(color[0]) * inverse_w,
          exact(color[1]) * inverse_w,
          exact(color[2]) * inverse_w,
          exact(color[3]) * exact(polygon.opacity) * inverse_w,
          inverse_w,
          exact(vertex.z)};
}

Linear mix(const Linear& from, const Linear& to, const Exact& share) {
  Linear result;
  for (std::size_t i = 0; i < result.size(); ++i) result[i] = from[i] + share * (to[i] - from[i]);
  return result;
}

struct Crossing {
  Exact x;
  int direction;
  Linear values;
};

std::vector<Crossing> crossings(const Scene& scene, const Polygon& polygon, int row, bool values) {
  const Exact y = sample_at(scene, row);
  std::vector<Crossing> found;
  for (const std::vector<Vertex>& contour : polygon.contours) {
    for (std::size_t i = 0; i < contour.size(); ++i) {
      const Vertex& a = contour[i];
      const Vertex& b = contour[(i + 1) % contour.size()];
      const Exact low = exact(std::min(a.y, b.y));
      const Exact high = exact(std::max(a.y, b.y));
      if (!(scene.owns_ymax ? low < y && y <= high : low <= y && y < high)) continue;
      const Exact share = (y - exact(a.y)) / exact(b.y - a.y);
      found.push_back({exact(a.x) + share * exact(b.x - a.x), b.y > a.y ? 1 : -1, {}});
      if (values) found.back().values = mix(linear_at(polygon, a), linear_at(polygon, b), share);
    }
  }
  return found;
}

bool counts(const Scene& scene, const Crossing& crossing, const Exact& x) {
  return scene.owns_xmax ? crossing.x < x : crossing.x <= x;
}

bool inside(const Scene& scene, const std::vector<Crossing>& row, const Exact& x) {
  int count = 0;
  for (const Crossing& crossing : row) count += counts(scene, crossing, x) ? crossing.direction : 0;
  return scene.nonzero ? count != 0 : count % 2 != 0;
}

// Nothing if two edges with different values are the nearest on one side.
std::optional<Linear> interpolate(const Scene& scene, const std::vector<Crossing>& row,
                                  const Exact& x) {
  const Crossing* left = nullptr;
  const Crossing* right = nullptr;
  for (const Crossing& crossing : row) {
    if (counts(scene, crossing, x)) {
      if (left == nullptr || crossing.x > left->x) left = &crossing;
    } else if (right == nullptr || crossing.x < right->x) {
      right = &crossing;
    }
  }
  for (const Crossing& crossing : row) {
    for (const Crossing* nearest : {left, right}) {
      if (crossing.x == nearest->x && crossing.values != nearest->values) return std::nullopt;
    }
  }
  return mix(left->values, right->values, (x - left->x) / (right->x - left->x));
}

struct Fragment {
  int polygon;
  Linear values;

  const Exact& z() const { return values[5]; }
  Exact channel(int index) const { return values[index] / values[4]; }
};

class Painter {
 public:
  explicit Painter(const Scene& scene) : scene_(scene) {
    std::vector<std::int64_t> depths;
    for (const Polygon& polygon : scene.polygons) {
      const std::size_t first = depths.size();
      for (const auto& contour : polygon.contours) {
        for (const Vertex& vertex : contour) depths.push_back(vertex.z);
      }
      level_.push_back(std::all_of(depths.begin() + std::ptrdiff_t(first), depths.end(),
                                   [&](std::int64_t z) { return z == depths[first]; }));
    }
    if (depths.empty()) return;
    closest_ = exact(std::ranges::max(depths) - std::ranges::min(depths)) / (1 << 20);
  }

  std::optional<Expected> pixel(const std::vector<std::vector<Crossing>>& rows, int column) const {
    const Exact x = sample_at(scene_, column);
    std::vector<Fragment> fragments;  // the front one first
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (!inside(scene_, rows[i], x)) continue;
      const std::optional<Linear> values = interpolate(scene_, rows[i], x);
      if (!values) return std::nullopt;
      fragments.push_back({int(i), *values});
    }
    if (scene_.by_depth) {
      std::ranges::sort(fragments, [](const Fragment& a, const Fragment& b) {
        return a.z() != b.z() ? a.z() < b.z() : a.polygon < b.polygon;
      });
      if (too_close(fragments)) return std::nullopt;
    } else {
      std::ranges::reverse(fragments);
    }
    return blend(fragments);
  }

 private:
  bool too_close(const std::vector<Fragment>& sorted) const {
    for (std::size_t i = 0; i < sorted.size(); ++i) {
      for (std::size_t j = i + 1; j < sorted.size(); ++j) {
        if (sorted[j].z() - sorted[i].z() >= closest_) break;
        if (!level_[sorted[i].polygon] || !level_[sorted[j].polygon]) return true;
      }
    }
    return false;
  }

  Expected blend(const std::vector<Fragment>& fragments) const {
    std::array<Exact, 4> sum;  // premultiplied
    sum[3] = exact(scene_.background[3]);
    for (int i = 0; i < 3; ++i) sum[i] = exact(scene_.background[i]) * sum[3];
    for (std::size_t behind = fragments.size(); behind-- > 0;) {
      const auto& fragment = fragments[behind];
      const Exact alpha = fragment.channel(3);
      for (int i = 0; i < 3; ++i) sum[i] = alpha * fragment.channel(i) + (1 - alpha) * sum[i];
      sum[3] = alpha + (1 - alpha) * sum[3];
    }

    Expected expected{{}, 1, fragments.empty() ? -1 : fragments[0].polygon};
    if (fragments.empty()) {
      expected.tolerance = 0;
    } else if (fragments[0].channel(3) == 1) {
      expected.tolerance = scene_.polygons[expected.front].vertex_colors ? 0.51 : 0;
    }
    for (int i = 0; i < 4; ++i) {
      Exact level = 255 * (sum[3] == 0 ? exact(scene_.background[i])
                           : i < 3     ? Exact(sum[i] / sum[3])
                                       : sum[3]);
      if (expected.tolerance == 0) level = mpz_class(level + Exact(1, 2));
      expected.levels[i] = level.get_d();
    }
    return expected;
  }

  const Scene& scene_;
  std::vector<bool> level_;  // whether each polygon has one depth
  Exact closest_;
};

}  // namespace

std::vector<std::array<int, 3>> spans(const Scene& scene, const Polygon& polygon) {
  std::vector<std::array<int, 3>> runs;
  for (int y = 0; y < scene.height; ++y) {
    const std::vector<Crossing> row = crossings(scene, polygon, y, false);
    for (int x = 0; x < scene.width && !row.empty(); ++x) {
      if (!inside(scene, row, sample_at(scene, x))) continue;
      if (runs.empty() || runs.back()[0] != y || runs.back()[2] != x) runs.push_back({y, x, x});
      ++runs.back()[2];
    }
  }
  return runs;
}

std::vector<std::optional<Expected>> picture(const Scene& scene) {
  const Painter painter(scene);
  std::vector<std::optional<Expected>> pixels;
  for (int y = 0; y < scene.height; ++y) {
    std::vector<std::vector<Crossing>> rows;
    rows.reserve(scene.polygons.size());
    for (const Polygon& polygon : scene.polygons)
      rows.push_back(crossings(scene, polygon, y, true));
    for (int x = 0; x < scene.width; ++x) pixels.push_back(painter.pixel(rows, x));
  }
  return pixels;
}

}  // namespace oracle
