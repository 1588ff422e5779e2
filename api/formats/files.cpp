#include "api/formats/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "engine/core/error.h"

namespace pgon {

void fail_system(std::string_view verb, const std::string& name) {
  throw Error(Fault::internal, fmt::format("cannot {}: {}", verb, std::strerror(errno)),
              {.source = name});
}

std::string read_all(const Descriptor& file, const std::string& name, const Limits& limits) {
  if (!file) fail_system("read", name);
  std::string bytes;
  struct stat status{};
  if (fstat(file.get(), &status) == 0 && S_ISREG(status.st_mode)) {
    limits.check_body(status.st_size);
    bytes.reserve(status.st_size + kInputPadding);
  }
  std::array<char, 1 << 16> block;
  while (const ssize_t count = read(file.get(), block.data(), block.size())) {
    if (count < 0) fail_system("read", name);
    limits.check_body(std::ssize(bytes) + count);
    bytes.append(block.data(), count);
  }
  bytes.reserve(bytes.size() + kInputPadding);
  return bytes;
}

std::string read_file(const std::string& path, const Limits& limits) {
  return read_all(Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC)), path, limits);
}

void write_all(int fd, std::string_view bytes, const std::string& name) {
  while (!bytes.empty()) {
    const ssize_t count = write(fd, bytes.data(), bytes.size());
    if (count < 0) fail_system("write", name);
    bytes.remove_prefix(count);
  }
}

void replace_file(const std::string& path, mode_t mode, std::string_view bytes, Durable durable) {
  const std::string folder = path.substr(0, path.rfind('/') + 1);
  std::string draft = fmt::format("{}{}XXXXXX", folder, kDraftPrefix);
  Descriptor file(mkostemp(draft.data(), O_CLOEXEC));
  if (!file) fail_system("write", path);
  fchmod(file.get(), mode);  // some file systems have no modes
  try {
    write_all(file.get(), bytes, path);
    if ((durable == Durable::yes && fsync(file.get()) != 0) || close(file.release()) != 0 ||
        rename(draft.c_str(), path.c_str()) != 0) {
      fail_system("write", path);
    }
  } catch (...) {
    unlink(draft.c_str());
    throw;
  }
  if (durable == Durable::yes) sync_folder(folder + '.');
}

void sync_folder(const std::string& path) {
  const Descriptor folder(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!folder || fsync(folder.get()) != 0) fail_system("write", path);
}

}  // namespace pgon
