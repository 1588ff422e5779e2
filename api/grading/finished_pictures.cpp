#include "api/grading/finished_pictures.h"

#include <fmt/core.h>

#include <filesystem>

#include "api/formats/files.h"
#include "api/formats/text.h"

namespace pgon {
namespace {

namespace fs = std::filesystem;

// The file that answers a case. Students keep inputs and converted copies beside their pictures.
std::string picture_for(const std::string& name, const std::vector<std::string>& files) {
  for (const std::string_view extension : {".png", ".ppm", ".pgm", ".pbm", ".pnm", ".bmp", ".tga",
                                           ".plots", ".plot", ".out", ".txt", ".json", ""}) {
    for (const std::string& file : files) {
      if (file.starts_with(name) && equal_ignoring_case(file.substr(name.size()), extension)) {
        return file;
      }
    }
  }
  return {};
}

}  // namespace

void collect_pictures(const std::string& folder, AnswerSheet& sheet) {
  const std::vector<std::string> files = list_folder(folder);
  for (std::size_t i = 0; i < sheet.suite().cases.size(); ++i) {
    CaseResult& result = sheet.result().cases[i];
    const std::string file = picture_for(result.of->name, files);
    const fs::path path = fs::path(folder) / file;
    if (file.empty() || !fs::is_regular_file(fs::symlink_status(path)) || fs::is_empty(path)) {
      result.message = file.empty() ? fmt::format("There is no {}.png.", result.of->name)
                                    : fmt::format("{} is empty, or is not a regular file.", file);
      continue;
    }
    std::string bytes;
    try {
      bytes = read_file(path, {.body = sheet.suite().config.run_limits.output});
    } catch (const Error&) {
      result.status = Status::unreadable;
      result.message = fmt::format("{} cannot be opened, or is too large.", file);
      continue;
    }
    sheet.hand_in(i, std::move(bytes));
  }
}

}  // namespace pgon
