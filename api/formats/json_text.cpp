#include "api/formats/json_text.h"

#include <cmath>
#include <nlohmann/json.hpp>

namespace pgon {

using Json = nlohmann::ordered_json;

void append_json_string(std::string& out, std::string_view text) {
  out += Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json json_number(double value) {
  return value == std::floor(value) ? Json(std::int64_t(value)) : Json(value);
}

std::string json_document(const Json& document) {
  return document.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
}

}  // namespace pgon
