#include "api/grading/assets.h"

#include <algorithm>

#include "api/formats/embedded.h"
#include "engine/core/error.h"

namespace pgon {

EmbeddedFiles grading_assets();

std::string_view asset(std::string_view name) {
  return find_file(grading_assets(), name).bytes;
}

Files assets_in(std::string_view folder) {
  const std::string prefix = std::string(folder) + '/';
  Files files;
  for (const auto& [name, bytes] : grading_assets()) {
    if (!name.starts_with(prefix)) continue;
    files.push_back(
        {std::string(name.substr(prefix.size())), std::string(bytes), bytes.starts_with("#!")});
  }
  return files;
}

}  // namespace pgon
