#include "api/grading/assets.h"

#include <algorithm>

#include "api/formats/embedded.h"
#include "engine/core/error.h"

namespace pgon {

EmbeddedFiles grading_assets();

std::string_view asset(std::string_view name) {
  const auto found = std::ranges::find(grading_assets(), name, &EmbeddedFile::name);
  if (found == grading_assets().end()) fail(Fault::internal, "pgon was built without {}", name);
  return found->bytes;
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
