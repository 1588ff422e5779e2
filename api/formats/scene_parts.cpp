#include "api/formats/scene_parts.h"

#include <string>
#include <vector>

#include "engine/core/error.h"
#include "engine/core/in_order.h"

namespace pgon {
namespace {

constexpr std::size_t kPartSize = 64 << 10;
constexpr std::size_t kLeastParts = 8;

}  // namespace

std::vector<std::string_view> cut_up(std::string_view text, FindCut find_cut) {
  std::vector<std::string_view> parts;
  if (text.size() < kLeastParts * kPartSize) return parts;
  while (!text.empty()) {
    parts.push_back(text.substr(0, find_cut(text, kPartSize)));
    text.remove_prefix(parts.back().size());
  }
  if (parts.size() < kLeastParts) parts.clear();
  return parts;
}

std::optional<Scene> read_in_parts(std::string_view text, const SceneCutter& cutter, Job& job) try {
  const std::vector<std::string_view> parts = cut_up(text, cutter.find_cut);
  if (parts.empty()) return {};
  // All but the shapes is written at the two ends.
  const Scene ends =
      cutter.read_part(std::string(parts.front()).append(parts.back()), true, true, job);
  Scene scene{.settings = ends.settings, .camera = ends.camera, .lights = ends.lights};
  const int count = int(parts.size());
  std::size_t read = 0;
  make_in_order(
      job, count,
      [&](int part) {
        const Job::Timer timer(job, Stage::parse);
        return cutter.read_part(parts[part], part == 0, part == count - 1, job);
      },
      [&](int part, Scene&& more) {
        read += parts[part].size();
        scene.append(std::move(more), 1.25 * double(text.size()) / double(read));
        job.limits().check_vertices(std::max(std::ssize(scene.xy), std::ssize(scene.shapes)));
      });
  return scene;
} catch (const Error&) {
  job.check();
  return {};
}

}  // namespace pgon
