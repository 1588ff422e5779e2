#include "api/formats/folder.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "api/formats/files.h"
#include "engine/core/error.h"

namespace pgon {

namespace fs = std::filesystem;

std::vector<std::string> list_folder(const std::string& path) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(path, error), end; entry != end; entry.increment(error)) {
    names.push_back(entry->path().filename());
  }
  // Any other fault would pass for a folder with fewer files. A process's folder in /proc vanishes.
  if (error && error != std::errc::no_such_file_or_directory &&
      error != std::errc::not_a_directory && error != std::errc::no_such_process) {
    errno = error.value();
    fail_system("read", path);
  }
  std::ranges::sort(names);
  return names;
}

Files read_folder(const std::string& path) {
  Files files;
  for (const std::string& name : list_folder(path)) {
    const std::string entry = path + '/' + name;
    if (fs::is_directory(entry)) {
      add_under(files, name, read_folder(entry));
    } else {
      const bool executable =
          (fs::status(entry).permissions() & fs::perms::owner_exec) != fs::perms{};
      files.push_back({name, read_file(entry, {.body = kLargestFile}), executable});
    }
  }
  return files;
}

void write_folder(const std::string& path, const Files& files) {
  const fs::path target = (fs::weakly_canonical(fs::absolute(path)) / "").parent_path();
  const bool exists = fs::exists(target);
  if (exists && !(fs::is_directory(target) && fs::is_empty(target))) {
    throw Error(Fault::invalid, "it is there already; name a new or empty folder",
                {.source = path});
  }
  try {
    for (const File& file : files) {
      const fs::path place = target / file.name;
      fs::create_directories(place.parent_path());
      const Descriptor out(open(place.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                                file.executable ? 0777 : 0666));
      if (!out) fail_system("write", place);
      write_all(out.get(), file.bytes, place);
    }
  } catch (...) {
    std::error_code ignored;
    for (const std::string& name : list_folder(target)) fs::remove_all(target / name, ignored);
    if (!exists) fs::remove(target, ignored);
    throw;
  }
}

void add_under(Files& to, std::string_view folder, Files files) {
  for (File& file : files) {
    file.name = fmt::format("{}/{}", folder, file.name);
    to.push_back(std::move(file));
  }
}

}  // namespace pgon
