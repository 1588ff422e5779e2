#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace pgon::test {

// A path inside the checkout, such as "examples/triangle.pgon".
std::filesystem::path source_path(std::string_view relative);
// A path inside the build folder, such as "pgon".
std::filesystem::path build_path(std::string_view relative);

std::string read_file(const std::filesystem::path& path);
// Creates missing parent folders.
void write_file(const std::filesystem::path& path, std::string_view bytes);

// A fresh folder that is removed with its contents.
class TempDir {
 public:
  TempDir();
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace pgon::test
