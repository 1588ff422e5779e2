// A trace as a slide: the polygon on its grid, with lettered edges, beside both tables.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "api/formats/escape.h"
#include "api/formats/lesson.h"
#include "api/formats/ticks.h"
#include "engine/scene/vector.h"

namespace pgon {
namespace {

constexpr double kMargin = 48;
constexpr double kTop = 96;
constexpr double kFigure = 600;     // the longer side of the grid
constexpr double kLine = 24;        // of a table
constexpr double kCharacter = 9.7;  // at least the width of one in a table
constexpr double kGap = 22;         // between columns

constexpr std::string_view kStyle = R"(<style>
text { font: 16px 'DejaVu Sans Mono', Menlo, Consolas, monospace; fill: #1b2430; white-space: pre }
.title { font: bold 20px 'DejaVu Sans', Helvetica, Arial, sans-serif }
.head, .tick { fill: #5a6675 }
.tick { font-size: 13px; text-anchor: middle }
.letter { font-weight: bold; font-size: 18px; fill: #b3261e; text-anchor: middle }
.grid { stroke: #dde2e8; fill: none }
.stripe { fill: #f1f4f8 }
.area { fill: #2f6fde; fill-opacity: 0.1; stroke: #1b2430; stroke-width: 2; stroke-linejoin: round }
.span { stroke: #2f6fde; stroke-linecap: round }
.crossing { fill: #fff; stroke: #b3261e; stroke-width: 2 }
</style>
)";

class Slide {
 public:
  Slide(const TraceReport& report, const Job& job)
      : report_(report), job_(job), sampling_(report.settings.sample, report.settings.ties) {
    frame();
  }

  std::string draw() && {
    constexpr std::int64_t kShortestTableLine = 7 * sizeof R"(<text x="0" y="0">0</text>)";
    job_.limits().check_reply(std::ssize(report_.trace.edge_table) * kShortestTableLine);
    draw_grid();
    // What lies beyond the frame is cut off by the inner viewport.
    const Vec2 size{window_.columns.size() * cell_, window_.rows.size() * cell_};
    add(R"(<svg x="{0:.6g}" y="{1:.6g}" width="{2:.6g}" height="{3:.6g}" viewBox="{0:.6g} {1:.6g} {2:.6g} {3:.6g}">)",
        kMargin - kBleed, kTop - kBleed, size.x + 2 * kBleed, size.y + 2 * kBleed);
    draw_polygon();
    draw_rows();
    draw_letters();
    add("</svg>");
    corner_ = {kMargin + size.x, kTop + size.y + kLine};
    const double left = corner_.x + kMargin;
    const double below = draw_table("Edge table", report_.edge_table(job_), left, kTop);
    draw_table("Active edge table", report_.row_table(job_), left, below + 2 * kLine);
    const std::string headline = report_.headline();
    add(R"(<text class="title" x="{}" y="44">{}</text>)", kMargin, markup_text(headline));
    const double width = std::max(corner_.x, kMargin + 12.5 * double(headline.size())) + kMargin;
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" role="img">)"
        "\n<title>{2}</title>\n{3}"
        R"(<rect width="100%" height="100%" fill="#fff"/>)"
        "\n{4}</svg>\n",
        width, corner_.y + kLine, markup_text(headline), kStyle, body_);
  }

 private:
  static constexpr double kBleed = 14;

  template <class... Args>
  void add(fmt::format_string<Args...> format, Args&&... args) {
    fmt::format_to(std::back_inserter(body_), format, std::forward<Args>(args)...);
    body_ += '\n';
    job_.limits().check_reply(std::ssize(body_));
    job_.check_at(elements_);
    if (elements_++ % 1024 == 0) job_.reserve(1024 * 256);
  }

  // The polygon's part of the canvas, with a pixel to spare.
  void frame() {
    const auto widened = [](Interval range, int size) {
      if (range.empty()) return Interval{0, size};
      return intersect({range.begin - 2, range.end + 1}, {0, size});
    };
    window_ = {widened(report_.item.bounds.columns, report_.settings.width),
               widened(report_.item.bounds.rows, report_.settings.height)};
    cell_ = std::min(kFigure / std::max(window_.columns.size(), window_.rows.size()), 72.0);
  }

  Vec2 place(double x, double y) const {
    const bool flipped = report_.settings.origin == Origin::bottom_left;
    return {kMargin + (x - window_.columns.begin) * cell_,
            kTop + (flipped ? window_.rows.end - y : y - window_.rows.begin) * cell_};
  }
  Vec2 place(FixedPoint point) const {
    return place(double(point.x) / kGrid, double(point.y) / kGrid);
  }

  void draw_grid() {
    const auto [columns, rows] = window_;
    const int lines = tick_step(cell_, 8);
    const int ticks = tick_step(cell_, std::max(columns.end, rows.end) < 100 ? 24 : 48);
    const double top = kTop;
    const double bottom = kTop + rows.size() * cell_;
    const bool flipped = report_.settings.origin == Origin::bottom_left;
    for (int x = columns.begin; x <= columns.end; ++x) {
      const double at = place(x, 0).x;
      if (x % lines == 0) add(R"(<path class="grid" d="M{:.6g} {}V{:.6g}"/>)", at, top, bottom);
      if (x % ticks == 0) add_tick({at, flipped ? bottom + 28 : top - 18}, x);
    }
    for (int y = rows.begin; y <= rows.end; ++y) {
      const double at = place(0, y).y;
      if (y % lines == 0) {
        add(R"(<path class="grid" d="M{} {:.6g}h{:.6g}"/>)", kMargin, at, columns.size() * cell_);
      }
      if (y % ticks == 0) add_tick({kMargin - 26, at + 4}, y);
    }
  }

  void add_tick(Vec2 at, int value) {
    add(R"(<text class="tick" x="{:.6g}" y="{:.6g}">{}</text>)", at.x, at.y, value);
  }

  void draw_polygon() {
    add(R"(<path class="area" fill-rule="{}" d=")",
        report_.item.fill_rule == FillRule::even_odd ? "evenodd" : "nonzero");
    for (const std::vector<FixedPoint>& contour : report_.trace.contours) {
      for (std::size_t i = 0; i < contour.size(); ++i) {
        const Vec2 at = place(contour[i]);
        add("{}{:.2f} {:.2f}{}", i == 0 ? "M" : "L", at.x, at.y,
            i + 1 == contour.size() ? "Z" : "");
      }
    }
    add(R"("/>)");
  }

  // A span is one line, dashed into a round dot for each of its samples.
  void draw_rows() {
    const double offset = double(sampling_.offset) / kGrid;
    for (const Trace::Row& row : report_.trace.rows) {
      for (const Span& span : row.spans) {
        const Vec2 at = place(span.begin + offset, row.y + offset);
        add(R"(<path class="span" d="M{:.6g} {:.6g}h{:.6g}" stroke-width="{:.3g}" stroke-dasharray="0.01 {:.8g}"/>)",
            at.x, at.y, (span.end - span.begin - 0.5) * cell_, 0.5 * cell_,
            std::max(cell_ - 0.01, 0.0));
      }
      if (cell_ < 12) continue;
      for (const Trace::Crossing& crossing : row.active) {
        const Vec2 at = place(crossing.x.value(), row.y + offset);
        add(R"(<circle class="crossing" cx="{:.6g}" cy="{:.6g}" r="3.5"/>)", at.x, at.y);
      }
    }
  }

  // Each letter stands beside the middle of its edge, on the outer side if the polygon is simple.
  void draw_letters() {
    double area = 0;
    for (const std::vector<FixedPoint>& contour : report_.trace.contours) {
      for (std::size_t i = 0; i < contour.size(); ++i) {
        const Vec2 a = place(contour[i]);
        const Vec2 b = place(contour[(i + 1) % contour.size()]);
        area += a.x * b.y - a.y * b.x;
      }
    }
    for (const Trace::Edge& edge : report_.trace.edge_table) {
      const auto [a, b] = visible_part(place(edge.from), place(edge.to));
      const double length = std::hypot(b.x - a.x, b.y - a.y);
      if (length < 12) continue;
      const double out = std::copysign(14 + 0.15 * cell_, area) / length;
      const Vec2 at =
          within_window({(a.x + b.x) / 2 + out * (b.y - a.y), (a.y + b.y) / 2 - out * (b.x - a.x)});
      add(R"(<text class="letter" x="{:.6g}" y="{:.6g}">{}</text>)", at.x, at.y + 6,
          edge_letter(edge.number));
    }
  }

  Vec2 within_window(Vec2 at) const {
    return {std::clamp(at.x, kMargin - 6, kMargin + window_.columns.size() * cell_ + 6),
            std::clamp(at.y, kTop - 4, kTop + window_.rows.size() * cell_ + 4)};
  }

  // Of an edge that is not level, the part within the window's rows.
  std::pair<Vec2, Vec2> visible_part(Vec2 a, Vec2 b) const {
    const auto cut = [&](Vec2 end) {
      const double y = within_window(end).y;
      return Vec2{a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x), y};
    };
    return {cut(a), cut(b)};
  }

  // Returns the baseline of its last line.
  double draw_table(std::string_view title, const TraceReport::Table& table, double left,
                    double y) {
    const std::vector<std::size_t> widths = column_widths(table);
    std::vector<double> starts{left};
    for (const std::size_t width : widths) {
      starts.push_back(starts.back() + double(width) * kCharacter + kGap);
    }
    add(R"(<text class="title" x="{:.6g}" y="{:.6g}">{}</text>)", left, y, title);
    y += 4;
    for (std::size_t line = 0; line < table.size(); ++line) {
      y += kLine;
      if (line % 2 == 1) {
        add(R"(<rect class="stripe" x="{:.6g}" y="{:.8g}" width="{:.6g}" height="{}"/>)", left - 8,
            y - 17.5, starts.back() - left, kLine);
      }
      for (std::size_t i = 0; i < widths.size(); ++i) {
        add(R"(<text{} x="{:.6g}" y="{:.8g}">{}</text>)", line == 0 ? R"( class="head")" : "",
            starts[i], y, table[line][i]);
      }
    }
    corner_ = {std::max(corner_.x, starts.back() - kGap), std::max(corner_.y, y)};
    return y;
  }

  const TraceReport& report_;
  const Job& job_;
  Sampling sampling_;
  Box window_{};
  double cell_ = 0;  // the size of a pixel
  Vec2 corner_{};    // the lower right one of all that is drawn
  std::string body_;
  std::uint64_t elements_ = 0;
};

}  // namespace

std::string trace_svg(const TraceReport& report, const Job& job) {
  return Slide(report, job).draw();
}

}  // namespace pgon
