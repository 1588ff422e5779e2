#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "api/formats/text.h"

namespace pgon {

// A file that cmake/embed.cmake compiled into the program.
struct EmbeddedFile {
  std::string_view name;  // its path inside the embedded folder
  std::string_view bytes;
};

using EmbeddedFiles = std::span<const EmbeddedFile>;

inline const EmbeddedFile& find_file(EmbeddedFiles files, std::string_view name) {
  const auto found = std::ranges::find(files, name, &EmbeddedFile::name);
  if (found == files.end()) fail(Fault::not_found, "there is no file {}", quoted_text(name));
  return *found;
}

}  // namespace pgon
