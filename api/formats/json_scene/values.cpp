#include "api/formats/json_scene/values.h"

#include <cmath>
#include <limits>
#include <string>

namespace pgon::json {

void reject_value(std::string_view expected) {
  reject("expected {}", expected);
}

void prepend(Error& error, std::string_view key) {
  constexpr std::size_t kLongest = 256;
  std::string step = "/";
  for (const char c : key.substr(0, kLongest)) {
    step += c == '~' ? "~0" : c == '/' ? "~1" : std::string(1, c);
  }
  error.place.pointer = step + error.place.pointer.value_or("");
}

void prepend(Error& error, std::size_t index) {
  prepend(error, std::to_string(index));
}

Color read_color(Value& value) {
  if (type_of(value) == Type::string) return parse_color(read_string(value));
  std::array<double, 4> channels{0, 0, 0, 1};
  read_numbers(value, channels, 3, "a colour: \"#rrggbb\", or 3 or 4 numbers in 0..1");
  return {checked_channel(channels[0]), checked_channel(channels[1]), checked_channel(channels[2]),
          checked_channel(channels[3])};
}

Vec3 read_vector(Value& value, double z) {
  std::array<double, 3> numbers{0, 0, z};
  read_numbers(value, numbers, 2, "a vector of 2 or 3 numbers");
  return {numbers[0], numbers[1], numbers[2]};
}

Vec3 read_direction(Value& value) {
  const Vec3 direction = read_vector(value);
  if (direction == Vec3{}) reject("a direction cannot be zero");
  return direction;
}

std::int32_t read_count(Value& value, std::int32_t least) {
  const double number = read_number(value);
  if (number < least || number != std::floor(number)) {
    reject("expected a whole number of {} or more; found {}", least, number);
  }
  return std::int32_t(std::min<double>(number, std::numeric_limits<std::int32_t>::max()));
}

void reject_at(std::string pointer, const std::string& message) {
  throw Error(Fault::invalid, message, {.pointer = std::move(pointer)});
}

}  // namespace pgon::json
