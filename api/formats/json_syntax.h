#pragma once

#include <string_view>

namespace pgon {

// Throws an Error with the line of the first syntax error, if there is one.
void check_json_syntax(std::string_view text);

}  // namespace pgon
