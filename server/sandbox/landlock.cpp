#include "server/sandbox/landlock.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>

#include "api/formats/files.h"

namespace pgon {
namespace {

using Rights = std::uint64_t;

// Debian 12's headers stop at version 2, so later parts of the kernel's interface are spelt out.
constexpr Rights kTruncate = Rights{1} << 14;
constexpr Rights kScopeSignals = Rights{1} << 1;
struct RulesetAttributes {
  Rights files;
  Rights network;
  Rights scoped;
};

constexpr Rights kRead =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr Rights kOnFiles = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE |
                            LANDLOCK_ACCESS_FS_WRITE_FILE | kTruncate;

Rights known_rights(int version) {
  return (LANDLOCK_ACCESS_FS_REFER - 1) | (version >= 2 ? LANDLOCK_ACCESS_FS_REFER : 0) |
         (version >= kLandlockTruncation ? kTruncate : 0);
}

void allow(const Descriptor& ruleset, const std::string& path, Rights rights) {
  const Descriptor target(open(path.c_str(), O_PATH | O_CLOEXEC));
  struct stat info{};
  if (!target || fstat(target.get(), &info) != 0) return;
  const landlock_path_beneath_attr rule{S_ISDIR(info.st_mode) ? rights : rights & kOnFiles,
                                        target.get()};
  if (syscall(SYS_landlock_add_rule, ruleset.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0) {
    fail_system("open the sandbox to", path);
  }
}

}  // namespace

int landlock_version() {
  return int(std::max(
      0L, syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION)));
}

Descriptor make_ruleset(int version, std::span<const std::string> readable,
                        const std::string& scratch) {
  const Rights all = known_rights(version);
  const RulesetAttributes attributes{all, 0, version >= kLandlockSignals ? kScopeSignals : 0};
  Descriptor ruleset(int(syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0)));
  if (!ruleset) fail_system("make", "a Landlock ruleset");
  for (const std::string& path : readable) allow(ruleset, path, kRead);
  for (const char* device :
       {"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"}) {
    allow(ruleset, device, all & kOnFiles);
  }
  allow(ruleset, scratch, all);
  return ruleset;
}

}  // namespace pgon
