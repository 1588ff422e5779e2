#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/render/explain.h"
#include "engine/render/trace.h"

// The replies of `trace` and `explain`, and the words and numbers that they share.

namespace pgon {

// A, B, ... Z, AA, AB, ... for the edges 0, 1, ...
std::string edge_letter(std::uint32_t edge);
// The exact decimal, in pixels.
std::string decimal(Fixed coordinate);
// "(2, 3.5)".
std::string point_text(FixedPoint point);
// "shape 2", with its name in quotes if it has one.
std::string shape_title(std::uint32_t shape, std::span<const std::string_view> names);
// `"key":2`, with `,"name":"..."` if it has one.
std::string shape_json(std::string_view key, std::uint32_t shape,
                       std::span<const std::string_view> names);

struct TraceReport {
  const Trace& trace;
  const Settings& settings;
  const Item& item;
  std::span<const std::string_view> names;  // of all shapes, or empty

  std::string_view kind() const;
  // One line that says what is traced, and under which rules.
  std::string headline() const;

  // Lines of cells, the headings first.
  using Table = std::vector<std::vector<std::string>>;
  Table edge_table(const Job& job) const;
  Table row_table(const Job& job) const;
};

// The length of each column's longest cell.
std::vector<std::size_t> column_widths(const TraceReport::Table& table);

std::string trace_json(const TraceReport& report, const Job& job);
std::string trace_text(const TraceReport& report, const Job& job);
std::string trace_svg(const TraceReport& report, const Job& job);

struct ExplainReport {
  const Explanation& explanation;  // without antialiasing
  const DisplayList& list;
  const Settings& settings;
  std::span<const std::string_view> names;
  int x, y;
  Pixel color;  // with it
};

std::string explain_json(const ExplainReport& report, const Job& job);
std::string explain_text(const ExplainReport& report, const Job& job);

}  // namespace pgon
