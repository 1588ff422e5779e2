#include "tests/bench/workloads.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <numbers>
#include <random>
#include <stdexcept>

#include "api/formats/scene_formats.h"
#include "tests/bench/bench.h"

namespace pgon::bench {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

class Maker {
 public:
  Maker(int width, int height, bool shaded) : workload{width, height, shaded} {}

  double uniform(double low, double high) {
    return low + (high - low) * double(random_() >> 11) * 0x1p-53;
  }
  Pixel color() { return Pixel(random_()) | make_pixel(0, 0, 0); }

  // Coordinates keep as many places as a program would print.
  std::uint32_t vertex(double x, double y, double z, Pixel color) {
    const auto rounded = [](double value, double unit) { return std::round(value * unit) / unit; };
    workload.vertices.push_back({rounded(x, 1e3), rounded(y, 1e3), rounded(z, 1e5), color});
    return std::uint32_t(workload.vertices.size() - 1);
  }

  void scattered_polygon(int corners, double across) {
    const double left = uniform(0, workload.width - across);
    const double top = uniform(0, workload.height - across);
    const double z = uniform(0.05, 0.95);
    const Pixel flat = color();
    for (int i = 0; i < corners; ++i) {
      const double x = left + uniform(0, across);
      const double y = top + uniform(0, across);
      const double depth = z + uniform(-0.02, 0.02);
      workload.indices.push_back(vertex(x, y, depth, workload.shaded ? color() : flat));
    }
    workload.sizes.push_back(corners);
  }

  void polygon(const std::vector<Vec2>& corners) {
    const double z = uniform(0.05, 0.95);
    const Pixel flat = color();
    for (const auto [x, y] : corners) {
      workload.indices.push_back(vertex(x, y, z, workload.shaded ? color() : flat));
    }
    workload.sizes.push_back(std::uint32_t(corners.size()));
  }

  // A closed line round a centre, whose radius wanders at every scale as a coast's does.
  void island(Vec2 center, double radius, int corners) {
    std::vector<Vec2> waves;  // frequency and phase
    for (int frequency = 3; frequency < corners / 4; frequency = 2 * frequency + 1) {
      waves.push_back({double(frequency), uniform(0, kTurn)});
    }
    const Pixel flat = color();
    for (int i = 0; i < corners; ++i) {
      const double angle = kTurn * i / corners;
      double reach = 0.78 + uniform(-2, 2) / corners;
      for (const Vec2 wave : waves) reach += 0.36 / wave.x * std::sin(wave.x * angle + wave.y);
      workload.indices.push_back(vertex(center.x + radius * reach * std::cos(angle),
                                        center.y + radius * reach * std::sin(angle), 0, flat));
    }
    workload.sizes.push_back(corners);
  }

  Workload workload;

 private:
  std::mt19937_64 random_{1 + seed()};
};

Workload classroom() {
  Maker maker(50, 50, false);
  for (int i = 0; i < 12; ++i) maker.scattered_polygon(3 + i % 6, maker.uniform(15, 45));
  return std::move(maker.workload);
}

// A rippled sheet that folds over itself in places.
Workload surface() {
  constexpr std::uint32_t kColumns = 400;
  constexpr std::uint32_t kRows = 250;
  Maker maker(1920, 1080, true);
  const double phase = maker.uniform(0, kTurn);
  for (std::uint32_t row = 0; row <= kRows; ++row) {
    for (std::uint32_t column = 0; column <= kColumns; ++column) {
      const double u = double(column) / kColumns;
      const double v = double(row) / kRows;
      const double height = std::sin(17 * u + phase) * std::cos(21 * v);
      maker.vertex(20 + 1880 * u + 15 * std::sin(9 * v), 60 + 960 * v + 55 * height,
                   0.9 - 0.8 * v - 0.05 * height,
                   make_pixel(to_level(u), to_level(0.5 + height / 2), to_level(v)));
      if (row == kRows || column == kColumns) continue;
      const std::uint32_t here = row * (kColumns + 1) + column;
      const std::uint32_t below = here + kColumns + 1;
      maker.workload.indices.insert(maker.workload.indices.end(),
                                    {here, here + 1, below, here + 1, below + 1, below});
    }
  }
  maker.workload.sizes.assign(std::size_t{2} * kColumns * kRows, 3);
  return std::move(maker.workload);
}

// One polygon whose every row has 100,000 crossings.
Workload comb() {
  Maker maker(16'000, 256, false);
  std::vector<Vec2> corners;
  for (int tooth = 0; tooth < 50'000; ++tooth) {
    const double x = 0.32 * tooth;
    corners.insert(corners.end(), {{x, 0}, {x + 0.05, 256}, {x + 0.25, 256}, {x + 0.3, 0}});
  }
  maker.polygon(corners);
  return std::move(maker.workload);
}

// `count` copies of a polygon, each moved by up to `jitter`.
Workload copies(Maker maker, int count, const std::vector<Vec2>& corners, Vec2 jitter) {
  for (int i = 0; i < count; ++i) {
    const Vec2 by{maker.uniform(0, jitter.x), maker.uniform(0, jitter.y)};
    std::vector<Vec2> moved = corners;
    for (Vec2& corner : moved) corner = {corner.x + by.x, corner.y + by.y};
    maker.polygon(moved);
  }
  return std::move(maker.workload);
}

void append_color(std::string& json, Pixel color) {
  json += fmt::format(R"("#{:02x}{:02x}{:02x}",)", channel_of(color, 0), channel_of(color, 1),
                      channel_of(color, 2));
}

std::string to_mesh_json(const Workload& workload) {
  std::string json = fmt::format(R"({{"width":{},"height":{},"sample":"center","shapes":[{{)",
                                 workload.width, workload.height);
  json += R"("type":"mesh","vertices":[)";
  for (const auto& [x, y, z, color] : workload.vertices)
    json += fmt::format("[{},{},{}],", x, y, z);
  json.back() = ']';
  json += R"(,"colors":[)";
  for (const Workload::Vertex& vertex : workload.vertices) append_color(json, vertex.color);
  json.back() = ']';
  json += R"(,"faces":[)";
  workload.for_each_polygon([&](auto face) { json += fmt::format("[{}],", fmt::join(face, ",")); });
  json.back() = ']';
  return json + "}]}";
}

}  // namespace

Workload islands(int per_side, int corners) {
  Maker maker(2048, 2048, false);
  const double cell = 2048.0 / per_side;
  for (int row = 0; row < per_side; ++row) {
    for (int column = 0; column < per_side; ++column) {
      maker.island({(column + 0.5) * cell, (row + 0.5) * cell}, cell / 2, corners);
    }
  }
  return std::move(maker.workload);
}

Workload scatter(int width, int height, int count, int corners, double across, bool shaded) {
  Maker maker(width, height, shaded);
  for (int i = 0; i < count; ++i) maker.scattered_polygon(corners, across);
  return std::move(maker.workload);
}

Workload make_workload(std::string_view name) {
  if (name == "class") return classroom();
  if (name == "tiny") return scatter(1024, 1024, 100'000, 3, 12, false);
  if (name == "tangle") return scatter(1920, 1080, 1000, 10, 300, false);
  if (name == "map") return islands(45, 100);
  if (name == "coast") return islands(1, 100'000);
  if (name == "soup") return scatter(1920, 1080, 200'000, 3, 26, true);
  if (name == "mesh") return surface();

  if (name == "comb") return comb();
  if (name == "slivers") {
    return copies({2048, 2048, false}, 2000, {{0, 0}, {1.5, 0}, {9, 2048}}, {2030, 0});
  }
  if (name == "off-canvas") {
    return copies({512, 512, false}, 1'000'000, {{0, 0}, {9, 0}, {0, 9}}, {30'000, 30'000});
  }
  if (name == "overdraw" || name == "overdraw-z") {
    return copies({1920, 1080, name != "overdraw"}, 200, {{-9, -9}, {4000, -9}, {-9, 2300}},
                  {8, 8});
  }
  if (name == "one-row") {
    return copies({16'384, 1, false}, 100'000, {{0, -1}, {50, -1}, {20, 3}}, {16'300, 0});
  }
  if (name == "quads") return scatter(1024, 1024, 100'000, 4, 12, false);
  if (name == "medium") return scatter(1920, 1080, 20'000, 3, 80, false);
  if (name == "medium-z") return scatter(1920, 1080, 20'000, 3, 80, true);
  if (name == "sparse") return scatter(8192, 8192, 100, 6, 500, false);
  throw std::invalid_argument(fmt::format("no workload is called {}", name));
}

std::string to_json(const Workload& workload, std::string_view settings) {
  std::string json = fmt::format(R"({{"width":{},"height":{},"sample":"center",{}"shapes":[)",
                                 workload.width, workload.height, settings);
  // Each list's last comma becomes its closing bracket.
  workload.for_each_polygon([&](std::span<const std::uint32_t> polygon) {
    json += R"({"points":[)";
    for (const std::uint32_t index : polygon) {
      const Workload::Vertex& vertex = workload.vertices[index];
      json += workload.shaded ? fmt::format("[{},{},{}],", vertex.x, vertex.y, vertex.z)
                              : fmt::format("[{},{}],", vertex.x, vertex.y);
    }
    json.back() = ']';
    if (workload.shaded) {
      json += R"(,"colors":[)";
      for (const std::uint32_t index : polygon) append_color(json, workload.vertices[index].color);
      json.back() = ']';
    } else {
      json += R"(,"color":)";
      append_color(json, workload.vertices[polygon[0]].color);
      json.pop_back();
    }
    json += "},";
  });
  json.back() = ']';
  return json + '}';
}

Scene to_scene(const Workload& workload, std::string_view settings) {
  Job job;
  const bool shares = settings.empty() && workload.indices.size() > workload.vertices.size();
  return kJsonFormat.read(shares ? to_mesh_json(workload) : to_json(workload, settings), job);
}

}  // namespace pgon::bench
