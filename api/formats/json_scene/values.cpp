#include "api/formats/json_scene/values.h"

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

}  // namespace pgon::json
