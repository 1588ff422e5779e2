#include "api/formats/json_scene/shapes.h"

#include "api/formats/json_scene/viewing.h"
#include "api/formats/settings.h"

namespace pgon::json {
namespace {

// A shape while its keys are being read. Which of them fit is known only at the end.
struct Draft {
  Scene& scene;
  const Job& job;
  int depth;  // how many groups it is in
  Shape shape;
  std::size_t colors = 0;

  // Valid until another shape is read.
  ShapeDetails& details() {
    if (shape.details == kNone) {
      shape.details = std::uint32_t(scene.details.size());
      scene.details.emplace_back();
    }
    return scene.details[shape.details];
  }
};

Shape read_shape(Value& value, Scene& scene, const Job& job, int depth);

// Returns the elements that `append` adds to `array`.
template <class Array, class Append>
Range added_to(const Array& array, Append&& append) {
  const auto first = std::uint32_t(array.size());
  append();
  return {first, std::uint32_t(array.size()) - first};
}

void read_point(Draft& draft, Value& value) {
  std::array<double, 4> numbers;
  const std::span<double> point = read_numbers(value, numbers, 2, "a point of 2, 3 or 4 numbers");
  if (point.size() == 4 && point[3] <= 0) reject("w must be positive, not {}", point[3]);
  draft.job.limits().check_vertices(std::ssize(draft.scene.xy) + 1);
  draft.job.check_at(draft.scene.xy.size());
  draft.scene.add_point(point);
}

[[gnu::flatten]] std::uint32_t read_contour(Draft& draft, Value& value) {
  return std::uint32_t(
      read_array(value, "an array of points", [&](Value& point) { read_point(draft, point); }));
}

void read_points(Draft& draft, Value& value) {
  draft.shape.points = added_to(draft.scene.xy, [&] { read_contour(draft, value); });
}

void read_only_point(Draft& draft, Value& value) {
  draft.shape.points = added_to(draft.scene.xy, [&] { read_point(draft, value); });
}

// Reads an array of contours, each with `read`, which returns its size.
template <class Read>
void read_sized(Draft& draft, Value& value, std::string_view expected, Read&& read) {
  Buffer<std::uint32_t>& sizes = draft.scene.contour_sizes;
  draft.shape.contours = added_to(sizes, [&] {
    read_array(value, expected, [&](Value& contour) { sizes.push_back(read(draft, contour)); });
  });
}

void read_contours(Draft& draft, Value& value) {
  draft.shape.points = added_to(
      draft.scene.xy, [&] { read_sized(draft, value, "an array of contours", read_contour); });
}

std::uint32_t read_indices(Draft& draft, Value& value) {
  return std::uint32_t(read_array(value, "an array of vertex indices", [&](Value& element) {
    draft.job.check_at(draft.scene.indices.size());
    draft.scene.indices.push_back(read_count(element, 0));
  }));
}

void read_faces(Draft& draft, Value& value) {
  draft.details().corners = added_to(
      draft.scene.indices, [&] { read_sized(draft, value, "an array of faces", read_indices); });
}

void read_edges(Draft& draft, Value& value) {
  draft.details().edge_table = true;
  draft.details().corners = added_to(draft.scene.indices, [&] {
    read_array(value, "an array of edges", [&](Value& edge) {
      if (read_indices(draft, edge) != 2) reject("an edge is two vertex indices");
    });
  });
}

void read_normals(Draft& draft, Value& value) {
  Buffer<Vec3>& normals = draft.scene.normals;
  draft.details().normals = added_to(normals, [&] {
    read_array(value, "an array of normals",
               [&](Value& normal) { normals.push_back(read_vector(normal)); });
  });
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

void read_pattern(Draft& draft, Value& value) {
  PatternBits pattern;
  read_array(value, R"(an array of rows of bits, such as ["10", "01"])", [&](Value& element) {
    const std::string_view row = read_string(element);
    if (row.empty() || row.find_first_not_of("01") != std::string_view::npos) {
      reject("a pattern's row is made of 0 and 1; found {}", quoted_text(row));
    }
    if (pattern.height++ == 0) pattern.width = int(row.size());
    if (std::ssize(row) != pattern.width) {
      reject("this row has {} bits, but the first has {}", row.size(), pattern.width);
    }
    for (const char bit : row) pattern.bits.push_back(bit == '1' ? 1 : 0);
  });
  if (pattern.height == 0) reject("a pattern needs at least one row");
  draft.details().pattern = std::uint32_t(draft.scene.patterns.size());
  draft.scene.patterns.push_back(std::move(pattern));
}

double not_negative(double value, std::string_view what) {
  if (value < 0) reject("{} cannot be negative; found {}", what, value);
  return value;
}

void read_radius(Draft& draft, Value& value) {
  const double radius = not_negative(read_number(value), "a radius");
  draft.details().radii = {radius, radius};
}

void read_radii(Draft& draft, Value& value) {
  std::array<double, 2> radii;
  read_numbers(value, radii, 2, "two radii, along x and y");
  draft.details().radii = {not_negative(radii[0], "a radius"), not_negative(radii[1], "a radius")};
}

void read_basis(Draft& draft, Value& value) {
  constexpr std::array<std::string_view, 3> kBases{"bezier", "b-spline", "catmull-rom"};
  draft.details().basis = Basis(choose("basis", read_string(value), kBases));
}

void read_connectivity(Draft& draft, Value& value) {
  const double neighbours = read_number(value);
  if (neighbours != 4 && neighbours != 8) reject("expected 4 or 8; found {}", neighbours);
  draft.details().connectivity = std::uint8_t(neighbours);
}

void read_specular(Draft& draft, Value& value) {
  if (type_of(value) != Type::number) {
    draft.details().specular = read_color(value);
    return;
  }
  const float grey = checked_channel(read_number(value), "specular");
  draft.details().specular = Color{grey, grey, grey, 1};
}

void read_shininess(Draft& draft, Value& value) {
  draft.details().shininess = float(std::min(not_negative(read_number(value), "shininess"), 1e30));
}

void read_own_transform(Draft& draft, Value& value) {
  draft.details().transform = std::uint32_t(draft.scene.transforms.size());
  draft.scene.transforms.push_back(read_transform(value));
}

// A group's members lie together, after those of the groups within it.
void read_members(Draft& draft, Value& value) {
  draft.job.limits().check_nesting(draft.depth + 1);
  std::vector<Shape> own;
  read_array(value, "an array of shapes", [&](Value& member) {
    own.push_back(read_shape(member, draft.scene, draft.job, draft.depth + 1));
  });
  std::vector<Shape>& all = draft.scene.members;
  draft.details().members = added_to(all, [&] { all.insert(all.end(), own.begin(), own.end()); });
}

void read_type(Draft& draft, Value& value);

// The commonest first.
constexpr auto kKeys = std::to_array<Key<Draft>>({
    {"points", read_points},
    {"color", [](Draft& draft, Value& value) { draft.shape.color = read_color(value); }},
    {"colors", read_colors},
    {"opacity",
     [](Draft& draft, Value& value) {
       draft.shape.opacity = checked_channel(read_number(value), "opacity");
     }},
    {"type", read_type},
    {"contours", read_contours},
    {"center", read_only_point},
    {"radius", read_radius},
    {"radii", read_radii},
    {"fill_rule", read_fill_rule},
    {"name", [](Draft& draft, Value& value) { draft.details().name = read_string(value); }},
    {"transform", read_own_transform},
    {"closed", [](Draft& draft, Value& value) { draft.shape.closed = read_boolean(value); }},
    {"fill", [](Draft& draft, Value& value) { draft.details().fill = read_boolean(value); }},
    {"outline", [](Draft& draft, Value& value) { draft.details().outline = read_color(value); }},
    {"pattern", read_pattern},
    {"segments",
     [](Draft& draft, Value& value) { draft.details().segments = read_count(value, 1); }},
    {"basis", read_basis},
    {"seed", read_only_point},
    {"connectivity", read_connectivity},
    {"boundary", [](Draft& draft, Value& value) { draft.details().boundary = read_color(value); }},
    {"vertices", read_points},
    {"faces", read_faces},
    {"edges", read_edges},
    {"normals", read_normals},
    {"subdivide",
     [](Draft& draft, Value& value) { draft.details().subdivide = read_count(value, 0); }},
    {"by", [](Draft& draft, Value& value) { draft.details().by = read_vector(value); }},
    {"specular", read_specular},
    {"shininess", read_shininess},
    {"shapes", read_members},
});

consteval std::uint64_t keys(std::initializer_list<std::string_view> names) {
  return bits_of(kKeys, names);
}

constexpr std::uint64_t kAny = keys({"type", "color", "opacity", "transform", "name"});
constexpr std::uint64_t kFilled =
    keys({"fill_rule", "pattern", "outline", "fill", "specular", "shininess"});

// The keys of one type of shape.
struct TypeRule {
  std::string_view name;
  std::string_view points_key;
  std::array<std::uint64_t, 2> needs;  // exactly one key of each set that is not empty
  std::uint64_t may_have;
};

constexpr std::array kRound{keys({"center"}), keys({"radius", "radii"})};

// In the order of ShapeType.
constexpr auto kTypes = std::to_array<TypeRule>({
    {"polygon", "points", {keys({"points", "contours"})}, kFilled | keys({"colors"})},
    {"polyline", "points", {keys({"points"})}, keys({"colors", "closed"})},
    {"circle", "center", kRound, kFilled | keys({"segments"})},
    {"ellipse", "center", kRound, kFilled | keys({"segments"})},
    {"spline", "points", {keys({"points"})}, kFilled | keys({"basis", "closed"})},
    {"flood-fill", "seed", {keys({"seed"})}, keys({"connectivity", "pattern"})},
    {"boundary-fill",
     "seed",
     {keys({"seed"}), keys({"boundary"})},
     keys({"connectivity", "pattern"})},
    {"mesh",
     "vertices",
     {keys({"vertices"}), keys({"faces", "edges"})},
     kFilled | keys({"colors", "normals", "subdivide"})},
    {"extrude", "points", {keys({"points"}), keys({"by"})}, kFilled},
    {"revolve", "points", {keys({"points"})}, kFilled | keys({"segments"})},
    {"patch", "points", {keys({"points"})}, kFilled | keys({"segments"})},
    {"group", "", {keys({"shapes"})}, kFilled},
});
static_assert(kTypes.size() == int(ShapeType::group) + 1);

void read_type(Draft& draft, Value& value) {
  static constexpr auto kNames = [] {
    std::array<std::string_view, kTypes.size()> names;
    std::ranges::transform(kTypes, names.begin(), &TypeRule::name);
    return names;
  }();
  draft.shape.type = ShapeType(choose("shape type", read_string(value), kNames));
}

void check_keys(const TypeRule& type, std::uint64_t seen) {
  check_fit(kKeys, seen, kAny | type.needs[0] | type.needs[1] | type.may_have, type.name);
  for (const std::uint64_t choice : type.needs) {
    if (choice == 0 || std::has_single_bit(seen & choice)) continue;
    const std::string names = names_of(kKeys, choice, " or ");
    if ((seen & choice) != 0) reject("give {}, not both", names);
    reject("{} {} needs {}", type.name.starts_with('e') ? "an" : "a", type.name, names);
  }
}

void check_one_each(std::size_t count, const Shape& shape, const char* pointer, const char* noun) {
  if (count == shape.points.count) return;
  reject_at(pointer, fmt::format("there are {} {} for {} vertices; give one for each vertex", count,
                                 noun, shape.points.count));
}

// "/contour/corner" for an element of contours that have these sizes.
std::string pointer_within(std::span<const std::uint32_t> sizes, std::size_t element) {
  std::size_t contour = 0;
  while (element >= sizes[contour]) element -= sizes[contour++];
  return fmt::format("/{}/{}", contour, element);
}

void check_mesh(const Scene& scene, const Shape& mesh, std::uint64_t seen) {
  const ShapeDetails& details = scene.details_of(mesh);
  if ((seen & keys({"normals"})) != 0) {
    check_one_each(details.normals.count, mesh, "/normals", "normals");
  }
  if (details.edge_table && details.subdivide > 0) {
    reject_at("/subdivide", "only a mesh of 'faces' can be subdivided");
  }
  const std::span<const std::uint32_t> indices = details.corners.of(scene.indices);
  const auto stray =
      std::ranges::find_if(indices, [&](std::uint32_t i) { return i >= mesh.points.count; });
  if (stray == indices.end()) return;
  const std::size_t at = stray - indices.begin();
  reject_at(details.edge_table
                ? fmt::format("/edges/{}/{}", at / 2, at % 2)
                : "/faces" + pointer_within(mesh.contours.of(scene.contour_sizes), at),
            fmt::format("there is no vertex {}: the mesh has {}, and indices start at 0", *stray,
                        mesh.points.count));
}

void check_values(const Draft& draft, std::uint64_t seen) {
  const Shape& shape = draft.shape;
  if (shape.first_color != kNone) check_one_each(draft.colors, shape, "/colors", "colours");
  if (shape.type == ShapeType::mesh) check_mesh(draft.scene, shape, seen);
  if (shape.type == ShapeType::patch) {
    if (shape.points.count == 16) return;
    reject_at("/points",
              fmt::format("a patch has 16 points, in 4 rows of 4; found {}", shape.points.count));
  }
  if ((seen & keys({"segments"})) != 0 && draft.scene.details_of(shape).segments < 3) {
    reject_at("/segments", "a full turn needs at least 3 segments");
  }
}

Shape read_shape(Value& value, Scene& scene, const Job& job, int depth) {
  Draft draft{scene, job, depth};
  const std::uint64_t seen = read_keys(value, "a shape: an object with 'points'", kKeys, draft);
  check_keys(kTypes[int(draft.shape.type)], seen);
  check_values(draft, seen);
  return draft.shape;
}

std::string pointer_to_shape(const Scene& scene, std::uint32_t number) {
  if (number < scene.shapes.size()) return fmt::format("/shapes/{}", number);
  const std::size_t member = number - scene.shapes.size();
  for (std::uint32_t group = 0;; ++group) {
    const Range members = scene.details_of(scene.numbered(group)).members;
    if (member >= members.first && member < members.end()) {
      return fmt::format("{}/shapes/{}", pointer_to_shape(scene, group), member - members.first);
    }
  }
}

}  // namespace

void read_shapes(Value& value, Scene& scene, const Job& job) {
  read_array(value, "an array of shapes",
             [&](Value& shape) { scene.shapes.push_back(read_shape(shape, scene, job, 0)); });
}

std::string pointer_to(const Scene& scene, const Place& place) {
  std::string pointer = pointer_to_shape(scene, *place.shape);
  if (!place.point) return pointer;
  const Shape& shape = scene.numbered(*place.shape);
  if (shape.type == ShapeType::polygon && shape.contours.count > 0) {
    return pointer + "/contours" +
           pointer_within(shape.contours.of(scene.contour_sizes), *place.point);
  }
  const std::string_view key = kTypes[int(shape.type)].points_key;
  if (!key.ends_with('s')) return fmt::format("{}/{}", pointer, key);
  return fmt::format("{}/{}/{}", pointer, key, *place.point);
}

}  // namespace pgon::json
