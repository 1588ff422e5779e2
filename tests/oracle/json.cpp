#include "tests/oracle/oracle.h"

namespace oracle {
namespace {

std::string decimal(std::int64_t units) {
  const std::int64_t size = std::abs(units);
  return (units < 0 ? "-" : "") + std::to_string(size / kOne) + "." +
         std::to_string(kOne + size % kOne).substr(1);
}

template <class Items, class Text>
std::string list(const Items& items, Text text) {
  std::string joined = "[";
  for (const auto& item : items) joined += (joined.size() > 1 ? "," : "") + text(item);
  return joined + "]";
}

std::string color(const Rgba& channels) {
  return list(channels, decimal);
}

std::string point(const Vertex& vertex, bool with_z) {
  std::vector<std::int64_t> numbers{vertex.x * vertex.w, vertex.y * vertex.w};
  if (with_z || vertex.w != 1) numbers.push_back(vertex.z * vertex.w);
  if (vertex.w != 1) numbers.push_back(vertex.w * kOne);
  return list(numbers, decimal);
}

std::string shape(const Polygon& polygon, bool with_z) {
  std::vector<Rgba> colors;
  std::string json = R"({"contours":)" + list(polygon.contours, [&](const auto& contour) {
                       return list(contour, [&](const Vertex& vertex) {
                         colors.push_back(vertex.color);
                         return point(vertex, with_z);
                       });
                     });
  if (polygon.vertex_colors) json += R"(,"colors":)" + list(colors, color);
  return json + R"(,"color":)" + color(polygon.color) + R"(,"opacity":)" +
         decimal(polygon.opacity) + "}";
}

}  // namespace

std::string to_json(const Scene& scene) {
  std::string json = R"({"width":)" + std::to_string(scene.width);
  json += R"(,"height":)" + std::to_string(scene.height);
  json += scene.center ? R"(,"sample":"center")" : R"(,"sample":"corner")";
  json += scene.owns_xmax ? R"(,"ties":"xmax)" : R"(,"ties":"xmin)";
  json += scene.owns_ymax ? R"(-ymax")" : R"(-ymin")";
  json += scene.nonzero ? R"(,"fill_rule":"nonzero")" : R"(,"fill_rule":"even-odd")";
  json += scene.by_depth ? R"(,"visibility":"auto")" : R"(,"visibility":"painter")";
  json += R"(,"background":)" + color(scene.background) + R"(,"shapes":)";
  json += list(scene.polygons, [&](const Polygon& each) { return shape(each, scene.by_depth); });
  return json + "}";
}

}  // namespace oracle
