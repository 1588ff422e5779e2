#include "api/formats/claims_reader.h"

#include <cmath>

#include "api/formats/json_scene/values.h"
#include "api/formats/json_syntax.h"
#include "api/formats/picture_reader.h"
#include "api/formats/plot_list.h"

namespace pgon {
namespace {

// A claim takes 16 bytes, and its text at least 4.
constexpr std::int64_t kMemoryPerByte = 12;

std::vector<Claim> read_plots(std::string_view text, std::uint32_t shape_count, Job& job) {
  std::vector<Claim> claims;
  const PlotListSummary summary = read_plot_list(text, job, [&](const Plot& plot) {
    if (plot.shape >= shape_count) {
      throw Error(Fault::invalid,
                  fmt::format("this plot is of shape {}, counted from 0, and the scene has only {}",
                              plot.shape, shape_count),
                  {.line = plot.line});
    }
    if (!claims.empty() && claims.back().shape == plot.shape && claims.back().span.y == plot.y &&
        claims.back().span.end == plot.x) {
      ++claims.back().span.end;
    } else {
      claims.push_back({plot.shape, {plot.y, plot.x, plot.x + 1}});
    }
  });
  if (summary.polygons == 0 && shape_count > 1) {
    reject(
        "an audit must know whose each pixel is; print a line `polygon` before each shape's plots");
  }
  return claims;
}

Span read_span(json::Value& value) {
  constexpr std::string_view kExpected = "three whole numbers: y, x_begin, x_end";
  std::array<double, 3> numbers{};
  json::read_numbers(value, numbers, 3, kExpected);
  const auto whole = [&](int i) {
    if (numbers[i] != std::floor(numbers[i])) json::reject_value(kExpected);
    return int(std::clamp(numbers[i], -1e9, 1e9));
  };
  return {whole(0), whole(1), whole(2)};
}

// `index` is the shape's position in the list, unless it gives its own.
void read_shape(json::Value& value, double index, std::uint32_t shape_count,
                std::vector<Claim>& claims, Job& job) {
  const std::size_t first = claims.size();
  bool has_spans = false;
  json::read_object(value, "a shape: an object with spans",
                    [&](std::string_view key, json::Value& member) {
                      if (key == "index") index = json::read_number(member);
                      if (key != "spans") return;
                      has_spans = true;
                      json::read_array(member, "a list of spans", [&](json::Value& span) {
                        job.check_at(claims.size());
                        claims.push_back({0, read_span(span)});
                      });
                    });
  if (!has_spans) reject("the key 'spans' is missing");
  if (index < 0 || index >= shape_count || index != std::floor(index)) {
    reject("the scene has no shape {}; it has {}, counted from 0", index, shape_count);
  }
  for (Claim& claim : std::span(claims).subspan(first)) claim.shape = std::uint32_t(index);
}

std::vector<Claim> read_spans(std::string_view text, std::uint32_t shape_count, Job& job) {
  const Job::Timer timer(job, Stage::parse);
  check_json_syntax(text);
  const simdjson::padded_string padded(text);
  simdjson::ondemand::parser parser;
  simdjson::ondemand::document document = json::expect(parser.iterate(padded), "JSON");
  json::Value root = json::expect(document.get_value(), "an object");
  std::vector<Claim> claims;
  bool has_shapes = false;
  json::read_object(root, "an object", [&](std::string_view key, json::Value& member) {
    if (key != "shapes") return;
    has_shapes = true;
    double position = 0;
    json::read_array(member, "a list of shapes", [&](json::Value& shape) {
      read_shape(shape, position++, shape_count, claims, job);
    });
  });
  if (!has_shapes) reject("the key 'shapes' is missing; give JSON shaped like a `spans` reply");
  return claims;
}

}  // namespace

std::vector<Claim> read_claims(const std::string& text, std::uint32_t shape_count, Job& job) {
  if (is_picture(text)) {
    reject(
        "a picture does not say whose each pixel is; give a plot list or JSON spans, or use diff");
  }
  job.reserve(kMemoryPerByte * std::ssize(text));
  const std::string_view content = without_bom(text);
  return (trim(content).starts_with('{') ? read_spans : read_plots)(content, shape_count, job);
}

}  // namespace pgon
