#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "api/formats/descriptor.h"
#include "api/formats/folder.h"
#include "server/sandbox/job_user.h"

// Folders that a submission controls. Nothing here follows a link or opens a special file, and only
// `survey` may be called while one of the submission's processes is alive.

namespace pgon {

struct Tree {
  std::map<std::string, struct stat> entries;  // by relative path, so parents come first
  std::int64_t bytes = 0;                      // each entry counts as a block at least
  bool complete = true;  // false if it stopped at the budget, or at an absurdly long path
};

enum class LockedFolders { skip, unlock, refuse };

// Takes an entry's relative path, and says whether to pass over it and its contents.
using LeaveOut = std::function<bool(const std::string& path)>;

// Lists what is below `root`. A folder is locked if its modes keep the caller out.
Tree survey(const std::string& root, std::int64_t budget, LockedFolders locked,
            const LeaveOut& leave_out = {});

// Whether two looks at an entry saw the same thing. A folder's contents do not count.
bool unchanged(const struct stat& before, const struct stat& after);

// Returns once any later write is sure to change a time stamp of `tree`.
void let_stamps_settle(const Tree& tree);

// A folder, and the user as whom it is read or written.
struct OwnedFolder {
  std::string path;
  Owner owner;
};

// Copies files, folders and symbolic links, keeping the files' times.
void copy_tree(const OwnedFolder& from, const Tree& tree, const OwnedFolder& to);

// Removes whatever is at `path`, however deep and whatever its modes.
void remove_tree(const std::string& path);

// Makes a folder with a new name in `parent`, for the caller alone, and returns its path.
std::string make_private_folder(const std::string& parent);

// A private folder that is removed with its contents.
class ScratchFolder {
 public:
  explicit ScratchFolder(const std::string& parent) : path_(make_private_folder(parent)) {}
  ~ScratchFolder() { remove_tree(path_); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

void make_folder(const std::string& path);

// Opens a new file for reading and appending.
Descriptor make_file(const std::string& path, mode_t mode);

// Puts `file` below `root`, replacing whatever is in its way.
void place_file(const std::string& root, const File& file);

}  // namespace pgon
