#include "server/cli/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <filesystem>

#include "api/formats/files.h"

namespace pgon {
namespace {

namespace fs = std::filesystem;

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

void replace_target(const std::string& path, mode_t mode, std::string_view bytes) {
  std::signal(SIGXFSZ, SIG_IGN);  // so that a limit on file size is an error, and the draft goes
  replace_file(link_target(path), mode, bytes, Durable::no);
}

}  // namespace

Input read_input(const std::string& path, const Limits& limits) {
  if (path != "-") return {.file_name = path, .bytes = read_file(path, limits)};
  const std::string name = "<stdin>";
  return {.file_name = name, .bytes = read_all(Descriptor(dup(STDIN_FILENO)), name, limits)};
}

void write_output(const std::string& path, std::string_view bytes) {
  struct stat status{};
  if (path == "-") {
    write_all(STDOUT_FILENO, bytes, "<stdout>");
  } else if (stat(path.c_str(), &status) != 0) {
    if (errno != ENOENT) fail_system("write", path);
    replace_target(path, new_file_mode(), bytes);
  } else if (const int stream = open_stream(status); stream >= 0) {
    write_all(stream, bytes, path);
  } else if (S_ISREG(status.st_mode) && !path.starts_with("/dev/fd/")) {
    if (access(path.c_str(), W_OK) != 0) fail_system("write", path);
    replace_target(path, status.st_mode & 0777, bytes);
  } else {
    const Descriptor file(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!file) fail_system("write", path);
    write_all(file.get(), bytes, path);
  }
}

}  // namespace pgon
