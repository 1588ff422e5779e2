#include "server/sandbox/toolchains.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <set>
#include <sstream>

namespace pgon {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSystemPaths[] = {"/usr",
                                        "/bin",
                                        "/sbin",
                                        "/lib",
                                        "/lib32",
                                        "/lib64",
                                        "/etc",
                                        "/proc",
                                        "/sys",
                                        "/opt",
                                        "/nix/store",
                                        "/snap",
                                        "/run/systemd/resolve"};

// What an installation keeps beside its `bin` or `shims`. Never the whole parent folder, which for
// ~/bin is the home and for ~/.cargo/bin holds credentials.
constexpr const char* kInstallationParts[] = {"bin",      "lib",     "lib64",   "libexec",
                                              "include",  "conf",    "pyenv.d", "pyvenv.cfg",
                                              "versions", "version", "plugins"};

// Variables that name a toolchain's folder, and others that choose one.
constexpr const char* kToolchainHomes[] = {"JAVA_HOME", "GOROOT", "RUSTUP_HOME"};
constexpr const char* kToolchainChoices[] = {"RUSTUP_TOOLCHAIN", "PYENV_VERSION",
                                             "LD_LIBRARY_PATH"};
constexpr const char* kProxies[] = {"http_proxy", "https_proxy", "no_proxy",
                                    "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"};

std::string variable(std::string_view name) {
  if (const char* value = std::getenv(std::string(name).c_str())) return value;
  // rustup's default is under HOME, which the sandbox replaces.
  if (name == "RUSTUP_HOME") return variable("HOME") + "/.rustup";
  return name == "PATH" ? "/usr/local/bin:/usr/bin:/bin" : "";
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

// Landlock has no exceptions to a rule, so the folders on the way to a secret are opened up.
void add_around(const fs::path& path, std::span<const std::string> secrets,
                std::set<std::string>& paths) {
  if (std::ranges::find(secrets, path.native()) != secrets.end()) return;
  if (std::ranges::none_of(secrets, [&](const auto& secret) { return is_within(secret, path); })) {
    paths.insert(path);
    return;
  }
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(path, ignored)) {
    if (!entry.is_symlink(ignored)) add_around(entry.path(), secrets, paths);
  }
}

}  // namespace

std::vector<std::string> toolchain_paths(std::span<const std::string> secrets) {
  std::vector<fs::path> wanted(std::begin(kSystemPaths), std::end(kSystemPaths));
  for (const char* name : kToolchainHomes) wanted.emplace_back(variable(name));
  std::istringstream search_path(variable("PATH"));
  for (std::string entry; std::getline(search_path, entry, ':');) {
    const fs::path folder = (fs::path(entry) / "").lexically_normal().parent_path();
    wanted.push_back(folder);
    if (folder.filename() != "bin" && folder.filename() != "shims") continue;
    for (const char* part : kInstallationParts) wanted.push_back(folder.parent_path() / part);
  }
  std::set<std::string> paths;
  for (const fs::path& path : wanted) {
    std::error_code missing;
    const fs::path real = fs::canonical(path, missing);
    const auto holds_it = [&](const std::string& secret) { return is_within(real, secret); };
    if (path.is_absolute() && !missing && std::ranges::none_of(secrets, holds_it)) {
      add_around(real, secrets, paths);
    }
  }
  return {paths.begin(), paths.end()};
}

std::vector<std::string> command_environment(const std::string& home, const std::string& temporary,
                                             const RunLimits& limits) {
  std::vector<std::string> environment = {
      "HOME=" + home, "TMPDIR=" + temporary, "LANG=C.UTF-8",
      // These would start a thread for each core, and size a heap by the machine.
      "OMP_NUM_THREADS=2", "GOMAXPROCS=2", "CARGO_BUILD_JOBS=2",
      fmt::format("JAVA_TOOL_OPTIONS=-XX:ActiveProcessorCount=2 -XX:MaxRAM={} "
                  "-XX:MaxRAMPercentage=60 -XX:-UsePerfData -Djava.awt.headless=true "
                  "-Duser.home=\"{}\" -Djava.io.tmpdir=\"{}\"",
                  limits.memory, home, temporary),
      // The leak check needs ptrace.
      "ASAN_OPTIONS=detect_leaks=0"};
  const auto pass = [&](const char* name) {
    const std::string value = variable(name);
    if (!value.empty()) environment.push_back(fmt::format("{}={}", name, value));
  };
  pass("PATH");
  std::ranges::for_each(kToolchainHomes, pass);
  std::ranges::for_each(kToolchainChoices, pass);
  if (limits.network) std::ranges::for_each(kProxies, pass);
  return environment;
}

void drop_toolchain_noise(std::string& log) {
  for (std::size_t at = 0; (at = log.find("Picked up JAVA_TOOL_OPTIONS:", at)) != log.npos;) {
    log.erase(at, std::min(log.find('\n', at), log.size() - 1) + 1 - at);
  }
}

}  // namespace pgon
