// Wavefront OBJ: the whole file is one mesh. Materials, textures, groups and curves are passed
// over, and no other file is ever opened.

#include <algorithm>
#include <charconv>

#include "api/formats/lines.h"
#include "api/formats/scene_formats.h"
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

// References to one kind of element, which may come before the element does.
struct References {
  std::int64_t highest = 0;  // counted from 1
  int line = 0;

  std::uint32_t resolve(std::int64_t number, std::size_t defined, int at_line) {
    if (number == 0) reject("OBJ indices start at 1, or count back from -1; found 0");
    if (number < -std::int64_t(defined)) {
      reject("the index {} counts back past the first of the {} so far", number, defined);
    }
    if (number > highest) *this = {number, at_line};
    return std::uint32_t(number > 0 ? number - 1 : std::int64_t(defined) + number);
  }

  void check(std::size_t defined, std::string_view noun) const {
    if (highest <= std::int64_t(defined)) return;
    throw Error(Fault::invalid,
                fmt::format("a face uses {} {}, but the file has {}", noun, highest, defined),
                {.line = line});
  }
};

class ObjReader {
 public:
  ObjReader(std::string_view text, Job& job) : line_(text), job_(job) {}

  Scene read() && {
    try {
      while (line_.next()) read_line();
    } catch (Error& error) {
      if (error.fault == Fault::invalid) error.place.line = line_.number();
      throw;
    }
    if (scene_.contour_sizes.empty()) {
      reject("the OBJ file has no face; one is a line such as 'f 1 2 3'");
    }
    vertices_.check(scene_.xy.size(), "vertex");
    add_mesh();
    add_camera_and_lights();
    return std::move(scene_);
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
    const std::size_t first = scene_.indices.size();
    for_each_word([&](std::string_view word) { read_corner(word); });
    const auto size = std::uint32_t(scene_.indices.size() - first);
    if (size < 3) reject("a face needs at least 3 vertices; found {}", size);
    scene_.contour_sizes.push_back(size);
  }

  // v, v/vt, v//vn or v/vt/vn
  void read_corner(std::string_view word) {
    std::array<std::int64_t, 3> numbers{};
    const char* at = word.data();
    const char* const end = at + word.size();
    for (std::size_t part = 0; at != end; ++part) {
      if (part > 0 && (part == numbers.size() || *at++ != '/')) reject_corner(word);
      if (part > 0 && (at == end || *at == '/')) continue;
      const auto [next, error] = std::from_chars(at + (*at == '+' ? 1 : 0), end, numbers[part]);
      if (error != std::errc()) reject_corner(word);
      at = next;
    }
    scene_.indices.push_back(vertices_.resolve(numbers[0], scene_.xy.size(), line_.number()));
    if (numbers[2] == 0) return;
    corner_normals_.push_back(normals_.resolve(numbers[2], scene_.normals.size(), line_.number()));
  }

  [[noreturn]] static void reject_corner(std::string_view word) {
    reject("{} is not a face's vertex; write v, v/vt, v//vn or v/vt/vn", quoted_text(word));
  }

  void add_mesh() {
    const auto count = [](const auto& array) { return std::uint32_t(array.size()); };
    Shape mesh{.type = ShapeType::mesh,
               .points = {0, count(scene_.xy)},
               .contours = {0, count(scene_.contour_sizes)},
               .details = 0};
    if (!scene_.colors.empty()) {
      mesh.first_color = 0;
      scene_.colors.resize(scene_.xy.size(), kWhite);
    }
    scene_.shapes.push_back(mesh);

    ShapeDetails& details = scene_.details.emplace_back();
    details.corners = {0, count(scene_.indices)};
    // Unless every corner has a normal, all are computed.
    if (corner_normals_.size() != scene_.indices.size() || scene_.normals.empty()) return;
    normals_.check(scene_.normals.size(), "normal");
    details.normals = {0, count(scene_.normals)};
    if (scene_.normals.size() == scene_.xy.size() && corner_normals_ == scene_.indices) return;
    details.corner_normals = {count(scene_.indices), count(corner_normals_)};
    scene_.indices.insert(scene_.indices.end(), corner_normals_.begin(), corner_normals_.end());
  }

  // The light is above the camera and to its left, so the three sides of a box all differ.
  void add_camera_and_lights() {
    const CameraAxes axes(scene_.camera.emplace(Camera{.fov = 30}));
    scene_.lights = {
        {LightType::ambient, {0.2F, 0.2F, 0.2F, 1}},
        {LightType::directional, {0.8F, 0.8F, 0.8F, 1}, axes.to_world({-0.25, 0.5, 1})}};
  }

  LineReader line_;
  Job& job_;
  Scene scene_;
  References vertices_, normals_;
  Buffer<std::uint32_t> corner_normals_;
};

Scene read_obj(const std::string& text, Job& job) {
  try {
    return ObjReader(text, job).read();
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
