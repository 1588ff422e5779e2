// Wavefront OBJ: the whole file is one mesh. Materials, textures, groups and curves are passed
// over, and no other file is ever opened.

#include <algorithm>

#include "api/formats/lines.h"
#include "api/formats/scene_formats.h"
#include "api/formats/scene_parts.h"
#include "engine/core/in_order.h"
#include "engine/geometry/camera.h"

namespace pgon {
namespace {

// The line that has an element's `index`th definition, or 0.
int line_of(std::string_view text, std::string_view keyword, std::size_t index) {
  for (LineReader line(text); line.next();) {
    if (line.size() > 0 && line[0] == keyword && index-- == 0) return line.number();
  }
  return 0;
}

// The faces' references to one kind of element, which may come before the element does.
class References {
 public:
  // A part that is not the file's first cannot know how many elements come before it.
  explicit References(bool first) : first_(first) {}

  // `defined` counts the part's elements so far.
  void add(std::int64_t number, std::size_t defined, int line) {
    line_ = number > highest_ ? line : line_;
    highest_ = std::max(highest_, number);
    indices.push_back(number > 0 ? std::uint32_t(number - 1) : count_back(number, defined));
  }

  void append(References&& later, std::size_t defined) {
    if (later.lowest_ < -std::int64_t(defined)) reject("an index counts back too far");
    for (const std::uint32_t at : later.relative_) later.indices[at] += std::uint32_t(defined);
    indices.insert(indices.end(), later.indices.begin(), later.indices.end());
    highest_ = std::max(highest_, later.highest_);
  }

  void check(std::size_t defined, std::string_view noun) const {
    if (highest_ <= std::int64_t(defined)) return;
    throw Error(Fault::invalid,
                fmt::format("a face uses {} {}, but the file has {}", noun, highest_, defined),
                {.line = line_});
  }

  Buffer<std::uint32_t> indices;  // counted from 0

 private:
  std::uint32_t count_back(std::int64_t number, std::size_t defined) {
    if (number == 0) reject("OBJ indices start at 1, or count back from -1; found 0");
    const std::int64_t index = std::int64_t(defined) + number;
    if (first_ && index < 0) {
      reject("the index {} counts back past the first of the {} so far", number, defined);
    }
    lowest_ = std::min(lowest_, index);
    if (!first_) relative_.push_back(std::uint32_t(indices.size()));
    return std::uint32_t(index);
  }

  bool first_;
  std::int64_t highest_ = 0;  // counted from 1
  int line_ = 0;
  std::int64_t lowest_ = 0;
  Buffer<std::uint32_t> relative_;  // the indices that count from the part's first element
};

// What a file says, or some of its lines.
struct Tables {
  Scene scene;  // with points, colours, normals and the faces' sizes
  References vertices, normals;

  explicit Tables(bool first) : vertices(first), normals(first) {}

  void append(Tables&& later) {
    vertices.append(std::move(later.vertices), scene.xy.size());
    normals.append(std::move(later.normals), scene.normals.size());
    if (!later.scene.colors.empty()) scene.colors.resize(scene.xy.size(), kWhite);
    scene.append(std::move(later.scene), 2);
  }
};

// Takes a whole number off the front of a word. One of more than 18 digits is left there.
inline std::optional<std::int64_t> take_index(std::string_view& word) {
  const bool negative = word.starts_with('-');
  const std::size_t first = negative || word.starts_with('+') ? 1 : 0;
  const std::size_t limit = std::min(word.size(), first + 18);
  std::int64_t number = 0;
  std::size_t end = first;
  for (; end < limit && unsigned(word[end] - '0') < 10; ++end)
    number = 10 * number + (word[end] - '0');
  if (end == first) return {};
  word.remove_prefix(end);
  return negative ? -number : number;
}

class TableReader {
 public:
  TableReader(std::string_view text, bool first, const Job& job)
      : line_(text), job_(job), tables_(first) {}

  Tables read() && {
    try {
      while (line_.next()) read_line();
    } catch (Error& error) {
      if (error.fault == Fault::invalid) error.place.line = line_.number();
      throw;
    }
    return std::move(tables_);
  }

 private:
  void read_line() {
    job_.check_at(line_.number());
    if (line_.size() == 0) return;
    const std::string_view keyword = line_[0];
    if (keyword == "v") return read_vertex();
    if (keyword == "f") return read_face();
    if (keyword == "vn") return read_normal();
    pass_over(keyword);
  }

  // Programs add statements of their own, so any plain word will do. Anything else may be a
  // mistyped vertex, and to skip that would renumber all that follow it.
  void pass_over(std::string_view keyword) {
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || c == '_'; };
    if (keyword != "curv2" && !std::ranges::all_of(keyword, is_letter)) {
      reject(
          "{} is not an OBJ statement; a line starts with a lower-case word, such as v or f, "
          "and a space",
          quoted_text(keyword));
    }
    for_each_word([](std::string_view /*word*/) {});
  }

  // Calls `read` with each word after the keyword. A backslash at the end continues the line.
  template <class Read>
  void for_each_word(Read&& read) {
    bool continued = false;
    const auto take = [&](std::string_view word) {
      continued = word.back() == '\\';
      if (continued) word.remove_suffix(1);
      if (!word.empty()) read(word);
    };
    line_.for_each_word(1, take);
    while (continued && line_.next()) {
      continued = false;
      line_.for_each_word(0, take);
    }
  }

  void read_vertex() {
    std::array<double, 7> numbers;
    std::size_t count = 0;
    for_each_word([&](std::string_view word) {
      const double number = read_number(word);
      if (count < numbers.size()) numbers[count] = number;
      ++count;
    });
    // A fourth number is a weight, which only curves use.
    if (count < 3 || count == 5 || count > numbers.size()) {
      reject("a vertex is 'v x y z', with or without 'r g b'; found {} numbers", count);
    }
    if (count >= 6) {
      scene_.colors.resize(scene_.xy.size(), kWhite);
      scene_.colors.push_back({checked_channel(numbers[3]), checked_channel(numbers[4]),
                               checked_channel(numbers[5]),
                               count == 7 ? checked_channel(numbers[6]) : 1});
    }
    job_.limits().check_vertices(std::ssize(scene_.xy) + 1);
    scene_.add_point(std::span(numbers).first(3));
  }

  // Exporters write `nan` for the normal of a face that has no area.
  void read_normal() {
    std::array<double, 3> numbers{};
    std::size_t count = 0;
    for_each_word([&](std::string_view word) {
      const bool undefined = word.find_first_of("nN") != std::string_view::npos;
      const double number = undefined ? 0 : read_number(word);
      if (count < numbers.size()) numbers[count] = number;
      ++count;
    });
    if (count != 3) reject("a normal is 'vn x y z'; found {} numbers", count);
    scene_.normals.push_back({numbers[0], numbers[1], numbers[2]});
  }

  void read_face() {
    const std::size_t first = tables_.vertices.indices.size();
    for_each_word([&](std::string_view word) { read_corner(word); });
    const auto size = std::uint32_t(tables_.vertices.indices.size() - first);
    if (size < 3) reject("a face needs at least 3 vertices; found {}", size);
    scene_.contour_sizes.push_back(size);
  }

  // v, v/vt, v//vn or v/vt/vn
  void read_corner(const std::string_view word) {
    std::string_view rest = word;
    const auto take_after_slash = [&]() -> std::optional<std::int64_t> {
      if (!rest.starts_with('/')) return {};
      rest.remove_prefix(1);
      return take_index(rest);
    };
    const std::optional<std::int64_t> vertex = take_index(rest);
    take_after_slash();
    const std::int64_t normal = take_after_slash().value_or(0);
    if (!vertex || !rest.empty()) {
      reject("{} is not a face's vertex; write v, v/vt, v//vn or v/vt/vn", quoted_text(word));
    }
    tables_.vertices.add(*vertex, scene_.xy.size(), line_.number());
    if (normal != 0) tables_.normals.add(normal, scene_.normals.size(), line_.number());
  }

  LineReader line_;
  const Job& job_;
  Tables tables_;
  Scene& scene_ = tables_.scene;
};

template <class Array>
Range all_of(const Array& array) {
  return {0, std::uint32_t(array.size())};
}

// Unless every corner has a normal, all are computed.
void add_normals(Scene& scene, const References& normals, ShapeDetails& mesh) {
  if (normals.indices.size() != scene.indices.size() || scene.normals.empty()) return;
  normals.check(scene.normals.size(), "normal");
  mesh.normals = all_of(scene.normals);
  if (scene.normals.size() == scene.xy.size() && normals.indices == scene.indices) return;
  mesh.corner_normals = {mesh.corners.count, mesh.corners.count};
  scene.indices.insert(scene.indices.end(), normals.indices.begin(), normals.indices.end());
}

Scene to_scene(Tables&& tables) {
  Scene scene = std::move(tables.scene);
  if (scene.contour_sizes.empty()) {
    reject("the OBJ file has no face; one is a line such as 'f 1 2 3'");
  }
  tables.vertices.check(scene.xy.size(), "vertex");
  scene.indices = std::move(tables.vertices.indices);
  if (!scene.colors.empty()) scene.colors.resize(scene.xy.size(), kWhite);
  scene.shapes.push_back({.type = ShapeType::mesh,
                          .points = all_of(scene.xy),
                          .contours = all_of(scene.contour_sizes),
                          .first_color = scene.colors.empty() ? kNone : 0,
                          .details = 0});
  ShapeDetails& mesh = scene.details.emplace_back();
  mesh.corners = all_of(scene.indices);
  add_normals(scene, tables.normals, mesh);

  // The light is above the camera and to its left, so the three sides of a box all differ.
  const CameraAxes axes(scene.camera.emplace(Camera{.fov = 30}));
  scene.lights = {{LightType::ambient, {0.2F, 0.2F, 0.2F, 1}},
                  {LightType::directional, {0.8F, 0.8F, 0.8F, 1}, axes.to_world({-0.25, 0.5, 1})}};
  return scene;
}

// Before a vertex or a face that cannot continue the line above.
std::size_t find_cut(std::string_view text, std::size_t from) {
  std::size_t above = text.find('\n', from);
  while (above != std::string_view::npos) {
    const std::size_t end = text.find('\n', above + 1);
    if (end == std::string_view::npos) break;
    const std::string_view next = text.substr(end + 1);
    const bool continues = text.substr(above, end - above).find('\\') != std::string_view::npos;
    if (!continues && (next.starts_with('v') || next.starts_with('f'))) return end + 1;
    above = end;
  }
  return std::string_view::npos;
}

// Gives nothing for a short text or any fault, whose line only reading it whole can tell.
std::optional<Scene> read_on_threads(std::string_view text, Job& job) try {
  const std::vector<std::string_view> parts = cut_up(text, find_cut);
  if (parts.empty()) return {};
  Tables tables(true);
  make_in_order(
      job, int(parts.size()),
      [&](int part) {
        const Job::Timer timer(job, Stage::parse);
        return TableReader(parts[part], part == 0, job).read();
      },
      [&](int /*part*/, Tables&& later) {
        tables.append(std::move(later));
        job.limits().check_vertices(std::ssize(tables.scene.xy));
      });
  return to_scene(std::move(tables));
} catch (const Error& error) {
  if (error.fault != Fault::invalid) throw;
  return {};
}

Scene read_obj(const std::string& text, Job& job) {
  if (std::optional<Scene> scene = read_on_threads(text, job)) return std::move(*scene);
  try {
    return to_scene(TableReader(text, true, job).read());
  } catch (const Error& error) {
    rethrow_for_lines(error, text);
  }
}

void locate_in_obj(std::string_view text, const Scene& /*scene*/, Place& place) {
  if (place.point) place.line = line_of(text, "v", *place.point);
}

}  // namespace

const SceneFormat kObjFormat{read_obj, locate_in_obj};

}  // namespace pgon
