#include "server/sandbox/sandbox.h"

#include <grp.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <filesystem>
#include <set>

#include "api/formats/text.h"
#include "engine/core/error.h"
#include "server/sandbox/landlock.h"
#include "server/sandbox/supervise.h"
#include "server/sandbox/syscall_filter.h"
#include "server/sandbox/toolchains.h"
#include "server/sandbox/workspace.h"
#include "server/system/bundle.h"

namespace pgon {
namespace {

namespace fs = std::filesystem;

// Bounds the probe of one secret to 65,536 entries or so.
constexpr std::int64_t kProbeBudget = 256 << 20;

bool all_may_enter(const fs::path& folder) {
  return (fs::status(folder).permissions() & fs::perms::others_exec) != fs::perms::none &&
         (!folder.has_relative_path() || all_may_enter(folder.parent_path()));
}

// Root's jobs run as other users, whom a private TMPDIR would keep out.
std::string temporary_folder(bool confined) {
  std::string path = fs::canonical(fs::temp_directory_path());
  if (confined && geteuid() == 0 && !all_may_enter(path)) path = fs::canonical("/tmp");
  struct statvfs mount{};
  if (statvfs(path.c_str(), &mount) == 0 && (mount.f_flag & ST_NOEXEC) != 0) {
    reject("programs cannot run in {}, which is mounted noexec; set TMPDIR to another folder",
           path);
  }
  return path;
}

Isolation choose_isolation(const std::vector<std::string>& read_paths,
                           const std::vector<std::string>& hidden) {
  Isolation isolation{.separate_users = geteuid() == 0, .landlock = landlock_version()};
  if (!isolation.separate_users && isolation.landlock == 0) {
    reject(
        "this kernel has no Landlock, so only root can keep submissions from reading the suite and "
        "your files; grade as root, or pass --no-sandbox if you trust them");
  }
  isolation.readable = toolchain_paths(hidden);
  isolation.readable.insert(isolation.readable.end(), read_paths.begin(), read_paths.end());
  const bool shared = !isolation.separate_users;
  FilterPolicy policy{.shares_user = shared,
                      .signals_open = shared && isolation.landlock < kLandlockSignals,
                      .truncation_open = shared && isolation.landlock < kLandlockTruncation};
  isolation.offline_filter = compile_syscall_filter(policy);
  policy.network = true;
  isolation.online_filter = compile_syscall_filter(policy);
  return isolation;
}

class Sandbox final : public Runner {
 public:
  explicit Sandbox(const SandboxOptions& options) : scratch_(temporary_folder(options.confined)) {
    become_supervisor();
    allow_many_descriptors();
    std::vector<std::string> secrets = options.secrets;
    for (std::string& path : secrets) path = fs::weakly_canonical(fs::absolute(path));
    hidden_.insert(secrets.begin(), secrets.end());
    hidden_.insert(scratch_.path());
    hidden_.insert(own_program());  // it would draw the answer
    if (!options.confined) return;
    fs::permissions(scratch_.path(), fs::perms::others_exec, fs::perm_options::add);
    isolation_ = choose_isolation(options.read_paths, {hidden_.begin(), hidden_.end()});
    // Root needs no group, and one that it kept while acting as a job would count as the job's.
    if (isolation_.separate_users) setgroups(0, nullptr);
    probe(secrets);
  }

  std::unique_ptr<Workspace> open(const std::string& submission, std::int64_t max_bytes) override {
    auto workspace = std::make_unique<ScratchWorkspace>(isolation_, scratch_.path());
    // A repository may hold its own suite and reports. Its history would only slow every case.
    const fs::path root = fs::canonical(submission);
    workspace->copy_in(submission, max_bytes, [&](const std::string& path) {
      return path == ".git" || hidden_.contains(root / path);
    });
    return workspace;
  }

 private:
  // A folder that cannot be listed may still let its files be opened, so each one is tried.
  void probe(std::vector<std::string> secrets) const {
    const ScratchWorkspace job(isolation_, scratch_.path());
    const ScratchWorkspace other_job(isolation_, scratch_.path());
    secrets.push_back(other_job.folder());
    std::vector<std::string> paths;
    std::vector<const std::string*> roots;
    for (const std::string& secret : secrets) {
      if (fs::is_regular_file(secret) || fs::is_directory(secret)) paths.push_back(secret);
      for (const auto& [name, info] : survey(secret, kProbeBudget, LockedFolders::skip).entries) {
        if (S_ISREG(info.st_mode) || S_ISDIR(info.st_mode)) paths.push_back(secret + '/' + name);
      }
      roots.resize(paths.size(), &secret);
    }
    const std::optional<std::size_t> found = first_readable(paths, job.confinement(false));
    if (!found) return;
    reject("submissions could read {}; {}, or pass --no-sandbox if you trust them",
           quoted_text(*roots[*found]),
           isolation_.landlock > 0
               ? "take the folder that holds it out of the suite's read_paths"
               : "keep other users out of it, or of a folder that holds it, with `chmod go-rwx`");
  }

  ScratchFolder scratch_;
  std::set<std::string> hidden_;  // canonical paths
  Isolation isolation_;
};

}  // namespace

std::unique_ptr<Runner> make_sandbox(const SandboxOptions& options) {
  return std::make_unique<Sandbox>(options);
}

}  // namespace pgon
