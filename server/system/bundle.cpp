#include "server/system/bundle.h"

#include <fmt/core.h>
#include <gnu/lib-names.h>
#include <link.h>
#include <sys/auxv.h>

#include <filesystem>

#include "api/formats/files.h"

namespace pgon {
namespace {

namespace fs = std::filesystem;

// The loader is told the folder by a flag, since programs that pgon starts would inherit
// LD_LIBRARY_PATH. It splits that flag at colons, which `$ORIGIN` keeps out of it.
constexpr std::string_view kLauncher = R"sh(#!/bin/sh
# Runs pgon on the libraries in lib/, whatever this system has. It may be linked into PATH.
self=$0
[ ! -L "$self" ] || self=$(readlink -f "$self")
case $self in */*) lib=${{self%/*}}/lib ;; *) lib=./lib ;; esac
exec "$lib/{}" --library-path '$ORIGIN' "$lib/pgon" "$@"
)sh";

// The main program has no name here, and the kernel's vDSO has no folder.
std::vector<fs::path> loaded_libraries() {
  std::vector<fs::path> paths;
  const auto collect = [](dl_phdr_info* object, std::size_t, void* found) {
    const fs::path path = object->dlpi_name;
    if (path.has_parent_path()) static_cast<std::vector<fs::path>*>(found)->push_back(path);
    return 0;
  };
  dl_iterate_phdr(collect, &paths);
  return paths;
}

File program_file(const std::string& name, const std::string& path) {
  return {"lib/" + name, read_file(path, {.body = kLargestFile}), true};
}

}  // namespace

std::string own_program() {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the kernel passes it
  return fs::canonical(reinterpret_cast<const char*>(getauxval(AT_EXECFN)));
}

Files own_bundle() {
  Files files = {{"pgon", fmt::format(kLauncher, LD_SO), true},
                 program_file("pgon", own_program())};
  for (const fs::path& path : loaded_libraries()) {
    files.push_back(program_file(path.filename(), path));
  }
  return files;
}

}  // namespace pgon
