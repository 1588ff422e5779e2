#include "engine/render/coverage.h"

#include <algorithm>
#include <array>

#include "api/formats/text.h"
#include "api/operations/scene_input.h"
#include "api/operations/shape_reply.h"
#include "api/operations/table.h"

namespace pgon {
namespace {

// In the order of CoverageGrid.
constexpr std::array<std::string_view, 3> kGrids{"none", "ids", "counts"};
constexpr int kRowsPerPart = 64;

void write_totals(const Coverage& coverage, const SceneInput& input, JsonText& out) {
  out.expect(8 * JsonText::kNumber)
      << R"({"width":)" << input.settings().width << R"(,"height":)" << input.settings().height
      << R"(,"covered":)" << coverage.covered << R"(,"overlapped":)" << coverage.overlapped
      << R"(,"shapes":[)";
  const std::vector<std::string_view> names = input.shape_names();
  for (std::uint32_t index = 0; index < coverage.shapes.size(); ++index) {
    const auto& [pixels, visible, bounds] = coverage.shapes[index];
    open_shape(out, index, names, pixels);
    out.expect(6 * JsonText::kNumber) << R"("visible":)" << visible << R"(,"bounds":)";
    if (pixels == 0) {
      out << "null}";
    } else {
      out << "[" << bounds.columns.begin << "," << bounds.rows.begin << "," << bounds.columns.end
          << "," << bounds.rows.end << "]}";
    }
  }
  out.expect(1) << "]";
}

void write_rows(const Coverage& coverage, int width, Interval rows, JsonText& out) {
  for (int y = rows.begin; y < rows.end; ++y) {
    const std::int32_t* const row = &coverage.grid[std::size_t(y) * width];
    out.expect(2 * JsonText::kNumber) << (y == 0 ? R"(,"grid":[[)" : ",[") << row[0];
    for (int x = 1; x < width; ++x) out.expect(JsonText::kNumber + 1) << "," << row[x];
    out.expect(1) << "]";
  }
}

Reply coverage_of(const SceneInput& input, CoverageGrid grid, Job& job) {
  Settings settings = input.settings();
  settings.antialias = 1;
  const DisplayList list = input.build(settings, job);
  const int grid_rows = grid != CoverageGrid::none ? list.height : 0;
  job.limits().check_reply(std::int64_t{2} * list.width * grid_rows);
  const Coverage coverage = measure_coverage(list, grid, job);
  const int parts = grid_rows / kRowsPerPart + 1;
  std::string body = write_in_parts(parts, job, [&](int part, JsonText& out) {
    if (part == 0) write_totals(coverage, input, out);
    write_rows(coverage, list.width,
               {part * kRowsPerPart, std::min((part + 1) * kRowsPerPart, grid_rows)}, out);
    if (part == parts - 1) out.expect(3) << (grid_rows > 0 ? "]" : "") << "}\n";
  });
  return {"application/json", std::move(body), input.warnings(list)};
}

Reply run_coverage(const Request& request, Job& job) {
  const auto grid = CoverageGrid(choose("grid", request.options.text("grid"), kGrids));
  return for_each_scene(request, job, [&](const SceneInput& input, Job& scene_job) {
    return coverage_of(input, grid, scene_job);
  });
}

}  // namespace

Operation coverage_operation() {
  return {"coverage",
          "Count the pixels that each shape covers and shows",
          {kSceneInput},
          with_scene_options({
              {"grid",
               OptionType::choice,
               "none",
               "Add a value for each pixel: the shape in front, or the number of shapes",
               {kGrids.begin(), kGrids.end()}},
              batch_input_option(),
          }),
          {"application/json", "application/x-ndjson"},
          run_coverage};
}

}  // namespace pgon
