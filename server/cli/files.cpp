#include "server/cli/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>

#include "api/formats/descriptor.h"
#include "engine/core/error.h"

namespace pgon {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_on(const std::string& name, std::string_view verb) {
  throw Error(Fault::invalid, fmt::format("cannot {}: {}", verb, std::strerror(errno)),
              {.source = name});
}

std::string read_all(int fd, const std::string& name, const Limits& limits) {
  std::string bytes;
  struct stat status{};
  if (fstat(fd, &status) == 0 && S_ISREG(status.st_mode)) {
    limits.check_body(status.st_size);
    bytes.reserve(status.st_size + kInputPadding);
  }
  std::array<char, 1 << 16> block;
  while (const ssize_t count = read(fd, block.data(), block.size())) {
    if (count < 0) fail_on(name, "read");
    limits.check_body(std::ssize(bytes) + count);
    bytes.append(block.data(), count);
  }
  bytes.reserve(bytes.size() + kInputPadding);
  return bytes;
}

bool write_all(int fd, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(fd, bytes.data(), bytes.size());
    if (count < 0) return false;
    bytes.remove_prefix(count);
  }
  return true;
}

// Where `path` is a name such as /dev/stdout for a stream that is already open, that stream.
// Opening it again would lose its position, and replacing it would orphan it.
int open_stream(const struct stat& file) {
  for (const int fd : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat stream{};
    if (fstat(fd, &stream) == 0 && stream.st_dev == file.st_dev && stream.st_ino == file.st_ino) {
      return fd;
    }
  }
  return -1;
}

// Follows links even to a file that does not exist yet. `stat` has ruled out a loop.
fs::path link_target(fs::path path) {
  while (fs::is_symlink(path)) path = path.parent_path() / fs::read_symlink(path);
  return path;
}

mode_t new_file_mode() {
  const mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

void replace_file(const std::string& path, mode_t mode, std::string_view bytes) {
  std::signal(SIGXFSZ, SIG_IGN);  // so that a limit on file size is an error, and the draft goes
  const fs::path target = link_target(path);
  std::string draft = target.parent_path() / ".pgon-XXXXXX";
  Descriptor file(mkostemp(draft.data(), O_CLOEXEC));
  if (!file) fail_on(path, "write");
  fchmod(file.get(), mode);  // some file systems have no modes
  if (write_all(file.get(), bytes) && close(file.release()) == 0 &&
      rename(draft.c_str(), target.c_str()) == 0) {
    return;
  }
  const int cause = errno;
  unlink(draft.c_str());
  errno = cause;
  fail_on(path, "write");
}

}  // namespace

Input read_input(const std::string& path, const Limits& limits) {
  const std::string name = path == "-" ? "<stdin>" : path;
  const Descriptor file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) fail_on(name, "read");
  return {.file_name = name, .bytes = read_all(file.get(), name, limits)};
}

void write_output(const std::string& path, std::string_view bytes) {
  struct stat status{};
  if (path == "-") {
    if (!write_all(STDOUT_FILENO, bytes)) fail_on("<stdout>", "write");
  } else if (stat(path.c_str(), &status) != 0) {
    if (errno != ENOENT) fail_on(path, "write");
    replace_file(path, new_file_mode(), bytes);
  } else if (const int stream = open_stream(status); stream >= 0) {
    if (!write_all(stream, bytes)) fail_on(path, "write");
  } else if (S_ISREG(status.st_mode) && !path.starts_with("/dev/fd/")) {
    if (access(path.c_str(), W_OK) != 0) fail_on(path, "write");
    replace_file(path, status.st_mode & 0777, bytes);
  } else {
    const Descriptor file(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!file || !write_all(file.get(), bytes)) fail_on(path, "write");
  }
}

}  // namespace pgon
