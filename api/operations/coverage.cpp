#include "engine/render/coverage.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "api/formats/text.h"
#include "api/operations/scene_input.h"
#include "api/operations/shape_reply.h"
#include "api/operations/table.h"
#include "engine/render/fractions.h"

namespace pgon {
namespace {

// Those of CoverageGrid, in its order, and then one that takes a scan of its own.
constexpr std::array<std::string_view, 4> kGrids{"none", "ids", "counts", "fractions"};
constexpr std::size_t kFractions = 3;
constexpr int kRowsPerPart = 64;

void write_totals(const Coverage& coverage, const SceneInput& input, ReplyText& out) {
  out.expect(8 * ReplyText::kNumber)
      << R"({"width":)" << input.settings().width << R"(,"height":)" << input.settings().height
      << R"(,"covered":)" << coverage.covered << R"(,"overlapped":)" << coverage.overlapped
      << R"(,"shapes":[)";
  const std::vector<std::string_view> names = input.shape_names();
  for (std::uint32_t index = 0; index < coverage.shapes.size(); ++index) {
    const auto& [pixels, visible, bounds] = coverage.shapes[index];
    open_shape(out, index, names, pixels);
    out.expect(6 * ReplyText::kNumber) << R"("visible":)" << visible << R"(,"bounds":)";
    if (pixels == 0) {
      out << "null}";
    } else {
      out << "[" << bounds.columns.begin << "," << bounds.rows.begin << "," << bounds.columns.end
          << "," << bounds.rows.end << "]}";
    }
  }
  out.expect(1) << "]";
}

// The exact decimal of `samples` 256ths.
std::string_view fraction(int samples) {
  static const auto kTexts = [] {
    std::array<std::string, 257> texts;
    for (int i = 0; i <= 256; ++i) texts[i] = fmt::format("{}", i / 256.0);
    return texts;
  }();
  return kTexts[samples];
}

void write_rows(const Coverage& coverage, bool fractions, int width, Interval rows,
                ReplyText& out) {
  for (int y = rows.begin; y < rows.end; ++y) {
    const std::int32_t* const row = &coverage.grid[std::size_t(y) * width];
    out.expect(2 * ReplyText::kNumber) << (y == 0 ? R"(,"grid":[[)" : ",[");
    for (int x = 0; x < width; ++x) {
      out.expect(ReplyText::kNumber + 1);
      if (x > 0) out << ",";
      fractions ? out << fraction(row[x]) : out << row[x];
    }
    out.expect(1) << "]";
  }
}

Reply coverage_of(const SceneInput& input, std::size_t grid, Job& job) {
  Settings settings = input.settings();
  settings.antialias = 1;
  const DisplayList list = input.build(settings, job, Unseen::left_out);
  const int grid_rows = grid > 0 ? list.height : 0;
  job.limits().check_reply(std::int64_t{2} * list.width * grid_rows);
  const bool fractions = grid == kFractions;
  Coverage coverage =
      measure_coverage(list, fractions ? CoverageGrid::none : CoverageGrid(grid), job);
  if (fractions) {
    settings.antialias = kMaxAntialias;
    settings.visibility = Visibility::painter;
    coverage.grid = count_covered_samples(input.build(settings, job, Unseen::left_out), job);
  }
  const int parts = grid_rows / kRowsPerPart + 1;
  std::string body = write_in_parts(parts, job, [&](int part, ReplyText& out) {
    if (part == 0) write_totals(coverage, input, out);
    write_rows(coverage, fractions, list.width,
               {part * kRowsPerPart, std::min((part + 1) * kRowsPerPart, grid_rows)}, out);
    if (part == parts - 1) out.expect(3) << (grid_rows > 0 ? "]" : "") << "}\n";
  });
  return {kJsonType, std::move(body), input.warnings(list)};
}

Reply run_coverage(const Request& request, Job& job) {
  const std::size_t grid = choose("grid", request.options.text("grid"), kGrids);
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
               "Add a value for each pixel: the shape in front, the number of shapes, or the "
               "covered share of its 16 x 16 samples",
               {kGrids.begin(), kGrids.end()}},
              batch_input_option(),
          }),
          {kJsonType, "application/x-ndjson"},
          run_coverage};
}

}  // namespace pgon
