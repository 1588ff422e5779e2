// The .pgon format: for each polygon a header line, then one line for each vertex.

#include <algorithm>
#include <cmath>

#include "api/formats/lines.h"
#include "api/formats/scene_formats.h"
#include "api/formats/scene_parts.h"
#include "api/formats/settings.h"
#include "api/formats/text.h"

namespace pgon {
namespace {

// For a first word that belongs to another kind of text.
void reject_foreign(std::string_view word) {
  if (word == "v" || word == "vn" || word == "o" || word == "g" || word == "mtllib") {
    reject("{} is not a finite number; for a Wavefront OBJ file, give input=obj",
           quoted_text(word));
  }
  if (word.starts_with('/') || word.starts_with('`') || word.starts_with('[') ||
      word.starts_with('{')) {
    reject(
        "{} starts no scene; JSON begins with {{ and has no comments, and a .pgon comment begins "
        "with #",
        quoted_text(word));
  }
}

// Reads `name=value ...`. A value in square brackets may have blanks.
void read_settings(std::string_view text, Settings& settings) {
  for (text = trim(text); !text.empty() && !text.starts_with('#');) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) {
      reject("{} is not a setting; write '# pgon: name=value name=value'", quoted_text(text));
    }
    const std::string_view name = trim(text.substr(0, equals));
    text = trim(text.substr(equals + 1));
    const std::size_t from = text.starts_with('[') ? text.find(']') : 0;
    const std::string_view value = text.substr(0, text.find_first_of(" \t", from));
    apply_setting(settings, name, value);
    text = trim(text.substr(value.size()));
  }
}

bool has_header_columns(std::size_t columns) {
  return columns == 1 || columns == 4 || columns == 5;
}

class PgonReader {
 public:
  PgonReader(std::string_view text, bool takes_settings, const Job& job)
      : line_(text), takes_settings_(takes_settings), job_(job) {}

  Scene read() && {
    try {
      while (next_numbers()) read_polygon();
    } catch (Error& error) {
      if (error.fault == Fault::invalid && error.place.line == 0) error.place.line = line_.number();
      throw;
    }
    if (scene_.shapes.empty()) {
      reject("the scene has no polygon; one is a line 'n r g b', then n lines 'x y'");
    }
    return std::move(scene_);
  }

 private:
  static constexpr std::size_t kMaxColumns = 7;

  // Moves to the next line that has numbers, applying the settings on the way.
  bool next_numbers() {
    constexpr std::string_view kMark = "pgon:";
    do {
      if (!line_.next()) return false;
      job_.check_at(line_.number());
      if (line_.comment().empty()) continue;
      const std::string_view comment = trim(line_.comment());
      if (equal_ignoring_case(comment.substr(0, kMark.size()), kMark)) {
        if (!takes_settings_) reject("settings stand in the middle of the text");
        read_settings(comment.substr(kMark.size()), scene_.settings);
      }
    } while (line_.size() == 0);
    if (scene_.xy.empty()) reject_foreign(line_[0]);
    for (std::size_t i = 0; i < std::min(line_.size(), kMaxColumns); ++i) {
      numbers_[i] = read_number(line_[i]);
    }
    return true;
  }

  bool is_header() const {
    return has_header_columns(line_.size()) && numbers_[0] >= 0 &&
           numbers_[0] == std::floor(numbers_[0]);
  }

  Color color_at(std::size_t first) const {
    return {checked_channel(numbers_[first]), checked_channel(numbers_[first + 1]),
            checked_channel(numbers_[first + 2]), 1};
  }

  void read_polygon() {
    Shape shape = read_header();
    header_line_ = line_.number();
    declared_ = numbers_[0];
    shape.points.first = std::uint32_t(scene_.xy.size());
    for (; shape.points.count < declared_; ++shape.points.count) {
      if (!next_numbers()) reject_count(shape);
      read_vertex(shape);
    }
    job_.limits().check_vertices(std::ssize(scene_.shapes) + 1);
    scene_.shapes.push_back(shape);
  }

  Shape read_header() const {
    // After a polygon that declares too few vertices, the next vertex is taken for a header.
    const bool like_vertex = !scene_.shapes.empty() && line_.size() == last_columns_;
    if (like_vertex &&
        !(is_header() && std::all_of(&numbers_[1], &numbers_[line_.size()], is_channel))) {
      reject("polygon {} declares {} vertices on line {} but has more{}", scene_.shapes.size(),
             declared_, header_line_,
             is_header() ? ", or this header has a colour on the 0..255 scale, not 0..1" : "");
    }
    if (!is_header()) {
      reject(
          "a polygon starts with 'n', 'n r g b' or 'n r g b opacity', where n is its number of "
          "vertices; found {}",
          quoted_text(trim(line_.content())));
    }
    Shape shape;
    if (line_.size() >= 4) shape.color = color_at(1);
    if (line_.size() == 5) shape.opacity = checked_channel(numbers_[4], "opacity");
    return shape;
  }

  void read_vertex(Shape& shape) {
    const std::size_t columns = line_.size();
    const bool colored = columns >= 5;
    const std::size_t position = colored ? columns - 3 : columns;
    if (columns == 1 && is_header()) reject_count(shape);
    if (position < 2 || position > 4) {
      reject("a vertex is 'x y', 'x y z' or 'x y z w', with or without 'r g b'; found {} number{}",
             columns, columns == 1 ? "" : "s");
    }
    if (shape.points.count > 0 && position != last_position_) {
      if (is_header()) reject_count(shape);
      reject("this vertex has {} position columns, but those before it in polygon {} have {}",
             position, scene_.shapes.size() + 1, last_position_);
    }
    if (position == 4 && numbers_[3] <= 0) reject("w must be positive, not {}", numbers_[3]);
    last_columns_ = columns;
    last_position_ = position;
    job_.limits().check_vertices(std::ssize(scene_.xy) + 1);
    scene_.add_point({numbers_.data(), position});

    const Color plain = shape.color.value_or(kWhite);
    if (colored && shape.first_color == kNone) {
      shape.first_color = std::uint32_t(scene_.colors.size());
      scene_.colors.insert(scene_.colors.end(), shape.points.count, plain);
    }
    if (shape.first_color != kNone) scene_.colors.push_back(colored ? color_at(position) : plain);
  }

  [[noreturn]] void reject_count(const Shape& shape) const {
    throw Error(Fault::invalid,
                fmt::format("polygon {} declares {} vertices but has {}", scene_.shapes.size() + 1,
                            declared_, shape.points.count),
                {.line = header_line_});
  }

  LineReader line_;
  bool takes_settings_;
  const Job& job_;
  Scene scene_;
  std::array<double, kMaxColumns> numbers_{};
  int header_line_ = 0;
  double declared_ = 0;
  std::size_t last_columns_ = 0;
  std::size_t last_position_ = 0;
};

// A header differs in its columns from the two vertices after it.
std::size_t find_cut(std::string_view text, std::size_t from) {
  const std::size_t start = text.find('\n', from);
  if (start == std::string_view::npos) return start;
  std::array<std::size_t, 3> columns{};
  std::array<std::string_view, 3> lines;
  for (LineReader line(text.substr(start)); line.next();) {
    if (line.size() == 0) continue;
    columns = {columns[1], columns[2], line.size()};
    lines = {lines[1], lines[2], line.content()};
    if (has_header_columns(columns[0]) && columns[0] != columns[1] && columns[1] == columns[2] &&
        without_bom(lines[0]) == lines[0]) {
      return lines[0].data() - text.data();
    }
  }
  return std::string_view::npos;
}

Scene read_part(std::string_view part, bool first, bool last, const Job& job) {
  return PgonReader(part, first || last, job).read();
}

Scene read_pgon(const std::string& text, Job& job) {
  if (std::optional<Scene> scene = read_in_parts(text, {find_cut, read_part}, job)) {
    return std::move(*scene);
  }
  try {
    return read_part(text, true, true, job);
  } catch (const Error& error) {
    rethrow_for_lines(error, text);
  }
}

// Each polygon and each vertex is one line with words on it.
void locate_in_pgon(std::string_view text, const Scene& scene, Place& place) {
  std::size_t before = *place.shape;
  before += scene.shapes[*place.shape].points.first + (place.point ? *place.point + 1 : 0);
  for (LineReader line(text); line.next();) {
    if (line.size() == 0 || before-- > 0) continue;
    place.line = line.number();
    return;
  }
}

}  // namespace

const SceneFormat kPgonFormat{read_pgon, locate_in_pgon};

}  // namespace pgon
