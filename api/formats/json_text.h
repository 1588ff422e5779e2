#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

// Writing JSON.

namespace pgon {

// Appends a JSON string. Bytes that are not UTF-8 become U+FFFD.
void append_json_string(std::string& out, std::string_view text);

// A whole number without its ".0".
nlohmann::ordered_json json_number(double value);
// One line of ASCII and a line break.
std::string json_document(const nlohmann::ordered_json& document);

// Calls `write(element)` for each, and appends `separator` between them.
template <class Range, class Write>
void append_joined(std::string& out, const Range& range, std::string_view separator,
                   const Write& write) {
  bool first = true;
  for (const auto& element : range) {
    if (!first) out += separator;
    first = false;
    write(element);
  }
}

}  // namespace pgon
