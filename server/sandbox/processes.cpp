#include "server/sandbox/processes.h"

#include <fcntl.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <string>

#include "api/formats/descriptor.h"
#include "api/formats/folder.h"

namespace pgon {
namespace {

// Empty if the process has just gone.
std::string read_proc(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 4096> text{};
  const ssize_t size = file ? read(file.get(), text.data(), text.size()) : 0;
  return {text.data(), std::size_t(std::max<ssize_t>(size, 0))};
}

// The number after `label`, which starts with a line break, so a process's name cannot imitate it.
std::int64_t field(const std::string& text, std::string_view label) {
  const std::size_t at = text.find(label);
  return at == std::string::npos ? 0 : std::strtoll(&text[at + label.size()], nullptr, 10);
}

void add_process(const std::string& folder, Usage& usage) {
  const std::string status = read_proc(folder + "/status");
  const auto threads = int(field(status, "\nThreads:"));
  std::int64_t kilobytes = field(status, "\nVmRSS:");
  if (kilobytes == 0 && threads > 1) {  // the first thread has ended, and the others go on
    for (const std::string& task : list_folder(folder + "/task")) {
      kilobytes =
          std::max(kilobytes, field(read_proc(folder + "/task/" + task + "/status"), "\nVmRSS:"));
    }
  }
  usage.tasks += std::max(threads, 1);
  usage.resident += kilobytes << 10;
  usage.written += field(read_proc(folder + "/io"), "\nwchar:");
}

}  // namespace

Usage group_usage(pid_t group) {
  Usage usage;
  for (const std::string& name : list_folder("/proc")) {
    const auto pid = pid_t(std::strtol(name.c_str(), nullptr, 10));
    if (pid > 0 && getpgid(pid) == group) add_process("/proc/" + name, usage);
  }
  return usage;
}

int machine_tasks() {
  struct sysinfo info{};
  sysinfo(&info);
  return info.procs;
}

}  // namespace pgon
