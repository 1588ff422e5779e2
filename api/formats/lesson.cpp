#include "api/formats/lesson.h"

#include <fmt/format.h>

#include "api/formats/json_text.h"
#include "api/formats/text.h"

namespace pgon {

std::string edge_letter(std::uint32_t edge) {
  return (edge < 26 ? "" : edge_letter(edge / 26 - 1)) + char('A' + edge % 26);
}

std::string decimal(Fixed coordinate) {
  constexpr Fixed kEightPlaces = 100'000'000;
  const Fixed size = std::abs(coordinate);
  std::string text = fmt::format("{}{}.{:08}", coordinate < 0 ? "-" : "", size / kGrid,
                                 size % kGrid * (kEightPlaces / kGrid));
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string point_text(FixedPoint point) {
  return fmt::format("({}, {})", decimal(point.x), decimal(point.y));
}

std::string shape_title(std::uint32_t shape, std::span<const std::string_view> names) {
  if (names.empty() || names[shape].empty()) return fmt::format("shape {}", shape);
  return fmt::format("shape {} {}", shape, quoted_text(names[shape]));
}

std::string shape_json(std::string_view key, std::uint32_t shape,
                       std::span<const std::string_view> names) {
  std::string json = fmt::format(R"("{}":{})", key, shape);
  if (!names.empty() && !names[shape].empty())
    append_json_string(json += R"(,"name":)", names[shape]);
  return json;
}

}  // namespace pgon
