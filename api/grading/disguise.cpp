#include "api/grading/disguise.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "api/formats/lines.h"
#include "api/formats/scene_formats.h"

namespace pgon {
namespace {

using Numbers = std::vector<double>;

// A map of one axis that doubles about a third of its unit cells, and may turn it round.
class Stretch {
 public:
  Stretch(int size, Random& random) : mirrored_(random() % 2 == 0) {
    for (int cell = 0; cell < size; ++cell) ends_.push_back(ends_.back() + 1 + (random() % 3 == 0));
  }

  int size() const { return ends_.back(); }

  double operator()(double value) const {
    const auto cell = std::size_t(std::clamp(std::floor(value), 0.0, double(ends_.size() - 2)));
    const double moved = ends_[cell] + (value - double(cell)) * (ends_[cell + 1] - ends_[cell]);
    return mirrored_ ? size() - moved : moved;
  }

 private:
  bool mirrored_;
  std::vector<int> ends_{0};
};

std::vector<Numbers> number_lines(std::string_view text) {
  std::vector<Numbers> result;
  for (LineReader lines(text); lines.next();) {
    Numbers numbers(lines.size());
    for (std::size_t i = 0; i < lines.size(); ++i) numbers[i] = parse_number(lines[i]).value();
    if (!numbers.empty()) result.push_back(std::move(numbers));
  }
  return result;
}

}  // namespace

std::string disguise(const std::string& pgon_text, Random& random) {
  Job job;
  const Settings settings = kPgonFormat.read(pgon_text, job).settings;
  const Stretch along_x(settings.width, random);
  const Stretch along_y(settings.height, random);
  const auto turn = std::ptrdiff_t(random() % 3);

  std::vector<Numbers> lines = number_lines(pgon_text);
  for (auto header = lines.begin(); header != lines.end();) {
    const std::span<Numbers> vertices(header + 1, std::size_t(header->front()));
    for (Numbers& vertex : vertices) {
      vertex[0] = along_x(vertex[0]);
      vertex[1] = along_y(vertex[1]);
    }
    std::ranges::rotate(vertices, vertices.begin() + std::ptrdiff_t(random() % vertices.size()));
    header += 1 + std::ssize(vertices);
  }
  std::string text = fmt::format("# pgon: width={} height={}\n", along_x.size(), along_y.size());
  for (Numbers& line : lines) {
    if (line.size() > 3) std::rotate(line.end() - 3, line.end() - 3 + turn, line.end());
    text += fmt::format("{}\n", fmt::join(line, " "));
  }
  return text;
}

}  // namespace pgon
