#include "server/sandbox/tree.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <filesystem>
#include <memory>
#include <thread>
#include <vector>

#include "api/formats/files.h"
#include "api/formats/text.h"
#include "engine/core/error.h"

namespace pgon {
namespace {

constexpr std::int64_t kBlock = 4096;
// Of a relative path: it leaves room for any scratch folder in front, within PATH_MAX.
constexpr std::size_t kLongestPath = 2048;

std::chrono::nanoseconds since_epoch(const timespec& time) {
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

std::chrono::nanoseconds stamp_clock() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  return since_epoch(now);
}

// Calls `visit(folder_descriptor, name)` for each entry while it returns true. False if the folder
// cannot be opened.
template <class Visit>
bool for_each_entry(const std::string& path, Visit&& visit) {
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(path.c_str()), closedir);
  if (!folder) return false;
  while (const dirent* entry = readdir(folder.get())) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != ".." && !visit(dirfd(folder.get()), entry->d_name)) break;
  }
  return true;
}

void unlock_folder(const std::string& path, struct stat& info) {
  if ((info.st_mode & S_IRWXU) == S_IRWXU) return;
  info.st_mode |= S_IRWXU;
  chmod(path.c_str(), info.st_mode & ALLPERMS);
}

void copy_file(const OwnedFolder& from, const std::string& name, const struct stat& info,
               const OwnedFolder& to) {
  const Descriptor source(act_as(from.owner, [&] {
    return open((from.path + '/' + name).c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  }));
  if (!source) reject("the file {} cannot be read", quoted_text(name));
  const ActingAs writer(to.owner);
  const std::string path = to.path + '/' + name;
  const Descriptor target = make_file(path, (info.st_mode & ACCESSPERMS) | 0600);
  fcntl(target.get(), F_SETFL, 0);  // sendfile does not append
  for (off_t offset = 0; offset < info.st_size;) {
    const ssize_t sent = sendfile(target.get(), source.get(), &offset, info.st_size - offset);
    if (sent < 0) fail_system("write", path);
    if (sent == 0) break;
  }
  // To `make`, a handed-in program that is dated in the future would be up to date for ever.
  std::array<timespec, 2> times{info.st_mtim, info.st_mtim};
  const time_t now = time(nullptr);
  if (info.st_mtim.tv_sec > now) times[1] = {now - 1, 0};
  futimens(target.get(), times.data());
}

}  // namespace

Tree survey(const std::string& root, std::int64_t budget, LockedFolders locked,
            const LeaveOut& leave_out) {
  Tree tree;
  struct stat top{};
  if (locked == LockedFolders::unlock && lstat(root.c_str(), &top) == 0) unlock_folder(root, top);
  for (std::vector<std::string> pending{""}; !pending.empty() && tree.complete;) {
    const std::string prefix = std::move(pending.back());
    pending.pop_back();
    const bool opened = for_each_entry(root + '/' + prefix, [&](int folder, const char* name) {
      struct stat info{};
      if (fstatat(folder, name, &info, AT_SYMLINK_NOFOLLOW) != 0) return true;
      std::string path = prefix + name;
      if (leave_out && leave_out(path)) return true;
      tree.bytes += std::clamp<std::int64_t>(info.st_size, kBlock, std::max(kBlock, budget + 1));
      tree.complete = tree.bytes <= budget && path.size() <= kLongestPath;
      if (S_ISDIR(info.st_mode)) {
        if (locked == LockedFolders::unlock) unlock_folder(root + '/' + path, info);
        pending.push_back(path + '/');
      }
      tree.entries.emplace(std::move(path), info);
      return tree.complete;
    });
    if (!opened && locked == LockedFolders::refuse) {
      reject("the folder {} cannot be read", quoted_text("./" + prefix));
    }
  }
  return tree;
}

bool unchanged(const struct stat& before, const struct stat& after) {
  if (before.st_ino != after.st_ino || before.st_mode != after.st_mode) return false;
  return S_ISDIR(before.st_mode) || (before.st_size == after.st_size &&
                                     since_epoch(before.st_ctim) == since_epoch(after.st_ctim));
}

void let_stamps_settle(const Tree& tree) {
  using namespace std::chrono_literals;
  std::chrono::nanoseconds newest{};
  for (const auto& [path, info] : tree.entries) {
    if (!S_ISDIR(info.st_mode)) newest = std::max(newest, since_epoch(info.st_ctim));
  }
  // A tick is 10 ms at most; a stamp further ahead comes from a file server's clock.
  newest = std::min(newest, stamp_clock() + 20ms);
  while (stamp_clock() <= newest) std::this_thread::sleep_for(500us);
}

void copy_tree(const OwnedFolder& from, const Tree& tree, const OwnedFolder& to) {
  for (const auto& [name, info] : tree.entries) {
    const std::string source = from.path + '/' + name;
    const std::string target = to.path + '/' + name;
    if (S_ISDIR(info.st_mode)) {
      act_as(to.owner, [&] { make_folder(target); });
    } else if (S_ISREG(info.st_mode)) {
      copy_file(from, name, info, to);
    } else if (S_ISLNK(info.st_mode)) {
      const auto link = act_as(from.owner, [&] { return std::filesystem::read_symlink(source); });
      act_as(to.owner, [&] { std::filesystem::create_symlink(link, target); });
    }
  }
}

void remove_tree(const std::string& path) {
  if (unlink(path.c_str()) == 0 || errno == ENOENT) return;
  // Each subfolder is first moved up into `path`, so that no path grows with the depth.
  std::uint64_t moved = 0;
  std::vector<std::string> pending;
  const auto empty_out = [&](const std::string& folder) {
    std::vector<std::string> subfolders;
    for_each_entry(folder, [&](int descriptor, const char* name) {
      if (unlinkat(descriptor, name, 0) != 0 && errno == EISDIR) {
        fchmodat(descriptor, name, 0700, 0);
        subfolders.push_back(folder + '/' + name);
      }
      return true;
    });
    return subfolders;
  };
  chmod(path.c_str(), 0700);
  for (pending = empty_out(path); !pending.empty();) {
    const std::string folder = std::move(pending.back());
    pending.pop_back();
    for (const std::string& subfolder : empty_out(folder)) {
      std::string spot;
      do {
        spot = path + '/' + std::to_string(moved++);
      } while (access(spot.c_str(), F_OK) == 0);
      if (rename(subfolder.c_str(), spot.c_str()) == 0) pending.push_back(spot);
    }
    rmdir(folder.c_str());
  }
  rmdir(path.c_str());
}

std::string make_private_folder(const std::string& parent) {
  std::string path = parent + "/pgon-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) fail_system("make a folder there", parent);
  return path;
}

void make_folder(const std::string& path) {
  if (mkdir(path.c_str(), S_IRWXU) != 0) fail_system("make", path);
}

Descriptor make_file(const std::string& path, mode_t mode) {
  Descriptor file(open(path.c_str(), O_RDWR | O_APPEND | O_CREAT | O_EXCL | O_CLOEXEC, mode));
  if (!file) fail_system("make", path);
  return file;
}

void place_file(const std::string& root, const File& file) {
  const std::string path = root + '/' + file.name;
  for (std::size_t end = root.size(); (end = path.find('/', end + 1)) != std::string::npos;) {
    const std::string folder = path.substr(0, end);
    struct stat info{};
    if (lstat(folder.c_str(), &info) == 0 && S_ISDIR(info.st_mode)) continue;
    remove_tree(folder);
    make_folder(folder);
  }
  remove_tree(path);
  write_all(make_file(path, file.executable ? 0700 : 0600).get(), file.bytes, path);
}

}  // namespace pgon
