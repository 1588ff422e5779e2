#pragma once

#include <string_view>

namespace pgon {

inline constexpr std::string_view kJsonType = "application/json";
inline constexpr std::string_view kTextType = "text/plain; charset=utf-8";
inline constexpr std::string_view kPngType = "image/png";

}  // namespace pgon
