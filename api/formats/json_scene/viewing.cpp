#include "api/formats/json_scene/viewing.h"

#include "engine/geometry/algebra.h"

namespace pgon::json {
namespace {

double read_positive(Value& value) {
  const double number = read_number(value);
  if (number <= 0) reject("expected a number above 0; found {}", number);
  return number;
}

struct Step {
  Matrix matrix = kIdentity;
  double degrees = 0;
  Vec3 axis{0, 0, 1};
};

Vec3 read_scale(Value& value) {
  if (type_of(value) != Type::number) return read_vector(value, 1);
  const double scale = read_number(value);
  return {scale, scale, scale};
}

constexpr auto kStepKeys = std::to_array<Key<Step>>({
    {"translate", [](Step& step, Value& value) { step.matrix = translation(read_vector(value)); }},
    {"scale", [](Step& step, Value& value) { step.matrix = scaling(read_scale(value)); }},
    {"rotate", [](Step& step, Value& value) { step.degrees = read_number(value); }},
    {"axis", [](Step& step, Value& value) { step.axis = read_direction(value); }},
    {"matrix",
     [](Step& step, Value& value) {
       read_numbers(value, step.matrix, 16, "a matrix of 16 numbers, row by row");
     }},
});

Matrix read_step(Value& value) {
  constexpr std::uint64_t kRotate = bits_of(kStepKeys, {"rotate"});
  constexpr std::uint64_t kAxis = bits_of(kStepKeys, {"axis"});
  Step step;
  const std::uint64_t seen =
      read_keys(value, "a step, such as {\"translate\": [1, 2]}", kStepKeys, step);
  if (std::popcount(seen & ~kAxis) != 1) {
    reject("a step has exactly one of 'translate', 'scale', 'rotate' and 'matrix'");
  }
  if ((seen & kRotate) != 0) return rotation(step.degrees, step.axis);
  if ((seen & kAxis) != 0) reject_at("/axis", "'axis' goes only with 'rotate'");
  return step.matrix;
}

// In the order of Projection.
constexpr std::array<std::string_view, 2> kProjections{"perspective", "parallel"};

constexpr auto kCameraKeys = std::to_array<Key<Camera>>({
    {"projection",
     [](Camera& camera, Value& value) {
       camera.projection = Projection(choose("projection", read_string(value), kProjections));
     }},
    {"eye", [](Camera& camera, Value& value) { camera.eye = read_vector(value); }},
    {"target", [](Camera& camera, Value& value) { camera.target = read_vector(value); }},
    {"up", [](Camera& camera, Value& value) { camera.up = read_direction(value); }},
    {"fov",
     [](Camera& camera, Value& value) {
       camera.fov = read_positive(value);
       if (camera.fov >= 180) reject("the field of view must be under 180 degrees");
     }},
    {"extent", [](Camera& camera, Value& value) { camera.extent = read_positive(value); }},
    {"near", [](Camera& camera, Value& value) { camera.near = read_number(value); }},
    {"far", [](Camera& camera, Value& value) { camera.far = read_number(value); }},
});

void check_planes(const Camera& camera) {
  if (camera.projection == Projection::perspective) {
    constexpr const char* kInFront = "the planes of a perspective camera must be more than 0 away";
    if (camera.near.value_or(1) <= 0) reject_at("/near", kInFront);
    if (camera.far.value_or(1) <= 0) reject_at("/far", kInFront);
  }
  if (camera.near && camera.far && *camera.far <= *camera.near) {
    reject_at("/far", "'far' must be greater than 'near'");
  }
}

void check_direction(const Camera& camera) {
  if (!camera.eye) return;
  const Vec3 back = normalized(*camera.eye - camera.target.value_or(Vec3{}));
  if (back == Vec3{}) reject_at("/eye", "the eye is at the target; move one of them");
  if (length(cross(back, normalized(camera.up))) < 1e-12) {
    reject_at("/up", "the camera looks along 'up'; give another 'up', such as [0, 0, -1]");
  }
}

// In the order of LightType.
constexpr std::array<std::string_view, 3> kLightTypes{"ambient", "directional", "point"};

constexpr auto kLightKeys = std::to_array<Key<Light>>({
    {"type",
     [](Light& light, Value& value) {
       light.type = LightType(choose("light type", read_string(value), kLightTypes));
     }},
    {"color", [](Light& light, Value& value) { light.color = read_color(value); }},
    {"toward", [](Light& light, Value& value) { light.vector = read_direction(value); }},
    {"position", [](Light& light, Value& value) { light.vector = read_vector(value); }},
});

Light read_light(Value& value) {
  constexpr std::uint64_t kType = bits_of(kLightKeys, {"type"});
  constexpr std::uint64_t kCommon = bits_of(kLightKeys, {"type", "color"});
  constexpr std::array<std::uint64_t, 3> kOwn{0, bits_of(kLightKeys, {"toward"}),
                                              bits_of(kLightKeys, {"position"})};
  Light light;
  const std::uint64_t seen = read_keys(value, "a light: an object with 'type'", kLightKeys, light);
  if ((seen & kType) == 0) reject("a light needs a 'type': ambient, directional or point");
  const std::string_view type = kLightTypes[int(light.type)];
  const std::uint64_t own = kOwn[int(light.type)];
  check_fit(kLightKeys, seen, kCommon | own, type);
  if ((seen & own) != own) reject("a {} light needs {}", type, names_of(kLightKeys, own, ""));
  return light;
}

}  // namespace

Matrix read_transform(Value& value) {
  Matrix whole = kIdentity;
  read_array(value, "an array of steps, such as [{\"scale\": 2}]",
             [&](Value& step) { whole = compose(whole, read_step(step)); });
  return whole;
}

Camera read_camera(Value& value) {
  constexpr std::uint64_t kCommon =
      bits_of(kCameraKeys, {"projection", "eye", "target", "up", "near", "far"});
  constexpr std::array kOwn{bits_of(kCameraKeys, {"fov"}), bits_of(kCameraKeys, {"extent"})};
  Camera camera;
  const std::uint64_t seen = read_keys(value, "a camera: an object", kCameraKeys, camera);
  const int projection = int(camera.projection);
  check_fit(kCameraKeys, seen, kCommon | kOwn[projection], kProjections[projection]);
  check_planes(camera);
  check_direction(camera);
  return camera;
}

std::vector<Light> read_lights(Value& value) {
  std::vector<Light> lights;
  read_array(value, "an array of lights",
             [&](Value& light) { lights.push_back(read_light(light)); });
  return lights;
}

}  // namespace pgon::json
