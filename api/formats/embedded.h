#pragma once

#include <span>
#include <string_view>

namespace pgon {

// A file that cmake/embed.cmake compiled into the program.
struct EmbeddedFile {
  std::string_view name;  // its path inside the embedded folder
  std::string_view bytes;
};

using EmbeddedFiles = std::span<const EmbeddedFile>;

}  // namespace pgon
