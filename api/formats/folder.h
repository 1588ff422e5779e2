#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Folders that the user trusts, held in memory.

namespace pgon {

struct File {
  std::string name;  // a path inside its folder
  std::string bytes;
  bool executable = false;
};

using Files = std::vector<File>;

// Bounds a file that the teacher supplies, such as a texture or an expected picture.
inline constexpr std::int64_t kLargestFile = 1 << 30;

// The names in a folder, in order; none if there is no such folder.
std::vector<std::string> list_folder(const std::string& path);

// Every file in the folder and below it, in order of name, following links.
Files read_folder(const std::string& path);

// Makes a new folder or fills an empty one. If that fails, it leaves nothing behind.
void write_folder(const std::string& path, const Files& files);

// Appends `files` as the contents of the subfolder `folder`.
void add_under(Files& to, std::string_view folder, Files files);

}  // namespace pgon
