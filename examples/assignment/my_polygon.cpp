// The classic assignment, solved with pgon's engine: myBegin, myColor3f, myVertex2f and myEnd take
// the place of glBegin(GL_POLYGON) and its kin, and draw only by calling plot.
//
//   build/my_polygon < examples/assignment.pgon > plots.txt
//   build/pgon diff examples/assignment.pgon plots.txt

#include <array>
#include <cstdio>
#include <exception>
#include <iostream>
#include <iterator>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "engine/render/build.h"
#include "engine/render/render.h"
#include "engine/render/spans.h"

namespace {

// The course's own plot would light a point in a window. This one writes a plot list.
void plot(int x, int y, float r, float g, float b) {
  std::printf("%d %d %g %g %g\n", x, y, r, g, b);
}

pgon::Scene polygon;  // on the default canvas, 50 x 50
pgon::Color current_color = pgon::kWhite;

void myBegin() {
  polygon = {};
  std::puts("polygon");
}

void myColor3f(float r, float g, float b) {
  current_color = {r, g, b, 1};
}

void myVertex2f(double x, double y) {
  polygon.add_point(std::array{x, y});
  polygon.colors.push_back(current_color);
}

void myEnd() {
  polygon.shapes.push_back({.points = {0, std::uint32_t(polygon.xy.size())}, .first_color = 0});
  pgon::Job job;
  const pgon::DisplayList list = pgon::build_display_list(polygon, polygon.settings, job);
  const pgon::Image colors = pgon::render_image(list, job);
  const pgon::SceneSpans covered = pgon::find_spans(list, false, job);
  for (const auto [y, begin, end] : covered.spans) {
    for (int x = begin; x < end; ++x) {
      const pgon::Color color = pgon::to_color(colors.at(x, y));
      plot(x, y, color.r, color.g, color.b);
    }
  }
}

// The numbers of the next line that has any, of which the last three may be a colour.
std::vector<double> read_line(std::size_t before_color) {
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream words(line);
    const std::vector<double> numbers(std::istream_iterator<double>(words), {});
    if (numbers.empty()) continue;
    if (numbers.size() == before_color + 3) {
      const double* const color = &numbers[before_color];
      myColor3f(pgon::to_channel(color[0]), pgon::to_channel(color[1]), pgon::to_channel(color[2]));
    } else if (numbers.size() != before_color) {
      throw std::runtime_error("expected `n [r g b]` or `x y [r g b]`: " + line);
    }
    return numbers;
  }
  return {};
}

}  // namespace

int main() try {
  for (std::vector<double> header; !(header = read_line(1)).empty();) {
    myBegin();
    for (int i = 0; i < header[0]; ++i) {
      const std::vector<double> vertex = read_line(2);
      if (vertex.empty()) throw std::runtime_error("the last polygon lacks vertices");
      myVertex2f(vertex[0], vertex[1]);
    }
    myEnd();
    myColor3f(1, 1, 1);
  }
} catch (const std::exception& error) {
  std::cerr << "my_polygon: " << error.what() << '\n';
  return 2;
}
