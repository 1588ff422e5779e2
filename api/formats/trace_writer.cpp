#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "api/formats/json_text.h"
#include "api/formats/lesson.h"
#include "api/formats/settings.h"

namespace pgon {
namespace {

void append_table(std::string& out, const TraceReport::Table& table, const Job& job) {
  // Padding to one very long cell would only multiply it.
  constexpr std::size_t kWidestColumn = 100;
  const std::vector<std::size_t> widths = column_widths(table);
  for (const std::vector<std::string>& line : table) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      out += fmt::format("  {:{}}", line[i], std::min(widths[i], kWidestColumn));
    }
    out.erase(out.find_last_not_of(' ') + 1);
    out += '\n';
    job.limits().check_reply(std::ssize(out));
  }
}

}  // namespace

std::string_view TraceReport::kind() const {
  constexpr std::array<std::string_view, 4> kKinds{"convex", "concave", "self-intersecting",
                                                   "degenerate"};
  return kKinds[int(trace.kind)];
}

std::string TraceReport::headline() const {
  return fmt::format("{}: {}; fill_rule={}, sample={}, ties={}", shape_title(item.shape, names),
                     kind(), choice_name("fill_rule", item.fill_rule),
                     choice_name("sample", settings.sample), choice_name("ties", settings.ties));
}

TraceReport::Table TraceReport::edge_table(const Job& job) const {
  job.reserve(std::ssize(trace.edge_table) * 512);
  Table table{{"edge", "from", "to", "y first", "y max", "x", "1/slope"}};
  for (const Trace::Edge& edge : trace.edge_table) {
    job.check_at(table.size());
    table.push_back({edge_letter(edge.number), point_text(edge.from), point_text(edge.to),
                     std::to_string(edge.y_first), edge.y_max.text(), edge.x.text(),
                     edge.inverse_slope.text()});
  }
  return table;
}

TraceReport::Table TraceReport::row_table(const Job& job) const {
  Table table{{"y", "edges and their x", "spans"}};
  std::int64_t size = 0;
  for (const Trace::Row& row : trace.rows) {
    std::string active;
    append_joined(active, row.active, ", ", [&](const Trace::Crossing& crossing) {
      active += edge_letter(crossing.edge) + ' ' + crossing.x.text();
    });
    std::string spans;
    append_joined(spans, row.spans, " ", [&](const Span& span) {
      spans += fmt::format("[{}, {})", span.begin, span.end);
    });
    job.limits().check_reply(size += std::ssize(active) + std::ssize(spans));
    job.reserve(4 * (std::ssize(active) + std::ssize(spans)));
    job.check();
    table.push_back({std::to_string(row.y), std::move(active), std::move(spans)});
  }
  return table;
}

std::vector<std::size_t> column_widths(const TraceReport::Table& table) {
  std::vector<std::size_t> widths(table[0].size());
  for (const std::vector<std::string>& line : table) {
    for (std::size_t i = 0; i < line.size(); ++i) widths[i] = std::max(widths[i], line[i].size());
  }
  return widths;
}

std::string trace_text(const TraceReport& report, const Job& job) {
  std::string out = report.headline() + "\n\nEdge table\n";
  append_table(out, report.edge_table(job), job);
  out += "\nActive edge table\n";
  append_table(out, report.row_table(job), job);
  return out;
}

std::string trace_json(const TraceReport& report, const Job& job) {
  const Trace& trace = report.trace;
  std::string out = fmt::format(R"({{{},"width":{},"height":{},"kind":"{}","contours":[)",
                                shape_json("shape", report.item.shape, report.names),
                                report.settings.width, report.settings.height, report.kind());
  std::uint64_t pieces = 0;
  const auto list = [&](const auto& range, auto&& write) {
    append_joined(out, range, ",", [&](const auto& element) {
      if (++pieces % 1024 == 0) {
        job.limits().check_reply(std::ssize(out));
        job.reserve(1024 * 128);
        job.check();
      }
      write(element);
    });
  };
  const auto text = std::back_inserter(out);
  list(trace.contours, [&](const std::vector<FixedPoint>& contour) {
    out += '[';
    list(contour,
         [&](FixedPoint at) { fmt::format_to(text, "[{},{}]", decimal(at.x), decimal(at.y)); });
    out += ']';
  });
  out += R"(],"edge_table":[)";
  list(trace.edge_table, [&](const Trace::Edge& edge) {
    fmt::format_to(text, R"({{"edge":{},"y_first":{},"y_max":"{}","x":"{}","inverse_slope":"{}"}})",
                   edge.number, edge.y_first, edge.y_max.text(), edge.x.text(),
                   edge.inverse_slope.text());
  });
  out += R"(],"rows":[)";
  list(trace.rows, [&](const Trace::Row& row) {
    fmt::format_to(text, R"({{"y":{},"active":[)", row.y);
    list(row.active, [&](const Trace::Crossing& crossing) {
      fmt::format_to(text, R"({{"edge":{},"x":"{}"}})", crossing.edge, crossing.x.text());
    });
    out += R"(],"spans":[)";
    list(row.spans,
         [&](Span span) { fmt::format_to(text, "[{},{},{}]", span.y, span.begin, span.end); });
    out += "]}";
  });
  out += "]}\n";
  job.limits().check_reply(std::ssize(out));
  return out;
}

}  // namespace pgon
