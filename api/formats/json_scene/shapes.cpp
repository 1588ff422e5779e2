#include "api/formats/json_scene/shapes.h"

#include "api/formats/settings.h"

namespace pgon::json {
namespace {

// A shape while its keys are being read.
struct Draft {
  Scene& scene;
  const Job& job;
  Shape shape;
  bool has_outline = false;
  std::size_t colors = 0;

  ShapeDetails& details() {
    if (shape.details == kNone) {
      shape.details = std::uint32_t(scene.details.size());
      scene.details.emplace_back();
    }
    return scene.details[shape.details];
  }
};

std::uint32_t read_points(Draft& draft, Value& value) {
  const std::size_t count = read_array(value, "an array of points", [&](Value& element) {
    std::array<double, 4> numbers;
    const std::span<double> point =
        read_numbers(element, numbers, 2, "a point of 2, 3 or 4 numbers");
    if (point.size() == 4 && point[3] <= 0) reject("w must be positive, not {}", point[3]);
    draft.job.limits().check_vertices(std::ssize(draft.scene.xy) + 1);
    draft.job.check_at(draft.scene.xy.size());
    draft.scene.add_point(point);
  });
  draft.shape.points.count += std::uint32_t(count);
  return std::uint32_t(count);
}

void begin_outline(Draft& draft) {
  if (std::exchange(draft.has_outline, true)) reject("give 'points' or 'contours', not both");
  draft.shape.points.first = std::uint32_t(draft.scene.xy.size());
}

void read_contours(Draft& draft, Value& value) {
  begin_outline(draft);
  Buffer<std::uint32_t>& sizes = draft.scene.contour_sizes;
  draft.shape.contours.first = std::uint32_t(sizes.size());
  draft.shape.contours.count =
      std::uint32_t(read_array(value, "an array of contours", [&](Value& contour) {
        sizes.push_back(read_points(draft, contour));
      }));
}

void read_colors(Draft& draft, Value& value) {
  Buffer<Color>& colors = draft.scene.colors;
  draft.shape.first_color = std::uint32_t(colors.size());
  draft.colors = read_array(value, "an array of colours",
                            [&](Value& color) { colors.push_back(read_color(color)); });
}

void read_fill_rule(Draft& draft, Value& value) {
  Settings settings;
  apply_setting(settings, "fill_rule", read_string(value));
  draft.shape.fill_rule = settings.fill_rule;
}

// In the order of ShapeType.
constexpr std::array<std::string_view, 1> kTypes{"polygon"};

// The commonest first.
constexpr auto kKeys = std::to_array<Key<Draft>>({
    {"points",
     [](Draft& draft, Value& value) {
       begin_outline(draft);
       read_points(draft, value);
     }},
    {"color", [](Draft& draft, Value& value) { draft.shape.color = read_color(value); }},
    {"colors", read_colors},
    {"opacity",
     [](Draft& draft, Value& value) {
       draft.shape.opacity = checked_channel(read_number(value), "opacity");
     }},
    {"type",
     [](Draft& draft, Value& value) {
       draft.shape.type = ShapeType(choose("shape type", read_string(value), kTypes));
     }},
    {"contours", read_contours},
    {"fill_rule", read_fill_rule},
    {"name", [](Draft& draft, Value& value) { draft.details().name = read_string(value); }},
});

void check(const Draft& draft) {
  if (!draft.has_outline) reject("a polygon needs 'points' or 'contours'");
  if (draft.shape.first_color != kNone && draft.colors != draft.shape.points.count) {
    throw Error(Fault::invalid,
                fmt::format("there are {} colours for {} vertices; give one for each vertex",
                            draft.colors, draft.shape.points.count),
                {.pointer = "/colors"});
  }
}

}  // namespace

void read_shapes(Value& value, Scene& scene, const Job& job) {
  read_array(value, "an array of shapes", [&](Value& element) {
    Draft draft{scene, job};
    read_keys(element, "a shape: an object with 'points'", kKeys, draft);
    check(draft);
    scene.shapes.push_back(draft.shape);
  });
}

std::string pointer_to(const Scene& scene, const Place& place) {
  const std::string pointer = fmt::format("/shapes/{}", *place.shape);
  if (!place.point) return pointer;
  const Shape& shape = scene.shapes[*place.shape];
  std::uint32_t point = *place.point;
  if (shape.contours.count == 0) return fmt::format("{}/points/{}", pointer, point);
  const auto sizes = shape.contours.of(scene.contour_sizes);
  std::size_t contour = 0;
  while (point >= sizes[contour]) point -= sizes[contour++];
  return fmt::format("{}/contours/{}/{}", pointer, contour, point);
}

}  // namespace pgon::json
