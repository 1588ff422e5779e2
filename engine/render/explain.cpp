#include "engine/render/explain.h"

#include <algorithm>
#include <map>

#include "engine/render/render.h"
#include "engine/render/row_scan.h"
#include "engine/scan/edge.h"
#include "engine/scene/hull.h"

namespace pgon {
namespace {

constexpr std::size_t kFewItems = 32;

bool orders_by_depth(const DisplayList& list) {
  return list.visibility != Visibility::painter;
}

// What an item puts in one pixel. A line may pass through it more than once.
class PixelScan {
 public:
  PixelScan(const DisplayList& list, int x, int y, const Job& job)
      : list_(list), x_(x), y_(y), scan_(list, job) {}

  std::optional<Fragment> fragment_of(const Item& item) {
    std::optional<Fragment> found;
    if (!item.bounds.columns.contains(x_)) return found;
    for (const ScannedRun& run : scan_.runs_of(item, y_)) {
      if (!run.columns.contains(x_)) continue;
      const Fragment fragment = run.fragment_at(x_);
      if (!found || (orders_by_depth(list_) && fragment.z < found->z)) found = fragment;
    }
    return found;
  }

 private:
  const DisplayList& list_;
  int x_, y_;
  RowScan scan_;
};

bool lies_on(FixedPoint point, FixedPoint a, FixedPoint b) {
  return std::min(a, b) <= point && point <= std::max(a, b) && a != b && turn_of(a, b, point) == 0;
}

void examine_polygon(const DisplayList& list, FixedPoint sample, Finding& finding) {
  Buffer<Side> sides;
  std::multimap<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> numbers;
  std::uint32_t number = 0;
  list.for_each_edge(*finding.item, [&](std::uint32_t from, std::uint32_t to) {
    const FixedPoint a = list.vertices[from];
    const FixedPoint b = list.vertices[to];
    if (std::min(a.y, b.y) <= sample.y && sample.y <= std::max(a.y, b.y)) {
      sides.push_back({from, to});
      numbers.emplace(std::pair(from, to), number);
      if (lies_on(sample, a, b)) finding.tied_edges.push_back(number);
    }
    ++number;
  });
  Section section;
  section.cut(list, *finding.item, sides, sample.y);
  const std::size_t passed = section.passed(sample.x);
  for (const Crossing& crossing : section.crossings()) {
    auto [top, bottom] = crossing.side;
    const auto numbered = numbers.lower_bound({top, bottom});
    if (crossing.direction < 0) std::swap(top, bottom);
    const Fraction x = exact_crossing(list.vertices[top], list.vertices[bottom], sample.y);
    finding.crossings.push_back({numbered->second,
                                 {x.numerator, Int128{x.denominator} * kGrid},
                                 crossing.direction,
                                 finding.crossings.size() < passed});
    numbers.erase(numbered);
  }
  finding.count = section.count_at(sample.x);
  finding.inside = section.covers(sample.x);
  finding.tie = !finding.tied_edges.empty();
  // The scanner's floats would blur a depth that is a round number.
  if (finding.fragment && finding.inside) finding.fragment = section.fragment_at(sample.x);
}

bool lies_on_ellipse(const DisplayList& list, const Item& item, FixedPoint sample) {
  const auto [low, high] = list.box_of(item);
  const auto square = [](Fixed a, Fixed b) {
    const Int128 product = Int128{a / kEllipseGrid} * (b / kEllipseGrid);
    return product * product;
  };
  const FixedPoint size{high.x - low.x, high.y - low.y};
  return size.x > 0 && size.y > 0 &&
         square(2 * sample.x - low.x - high.x, size.y) +
                 square(2 * sample.y - low.y - high.y, size.x) ==
             square(size.x, size.y);
}

Finding examine(const DisplayList& list, const Item& item, FixedPoint sample, PixelScan& scan) {
  Finding finding{.item = &item, .fragment = scan.fragment_of(item)};
  if (item.kind == ItemKind::polygon) {
    examine_polygon(list, sample, finding);
    return finding;
  }
  finding.tie = item.kind == ItemKind::ellipse && lies_on_ellipse(list, item, sample);
  finding.inside = finding.fragment.has_value();
  if (item.kind == ItemKind::ellipse && !finding.inside) {
    Item plain = item;
    plain.detail = kNoDetail;
    finding.inside = scan.fragment_of(plain).has_value();
  }
  return finding;
}

void weigh(const DisplayList& list, Explanation& explanation) {
  std::vector<Finding>& findings = explanation.findings;
  std::vector<std::uint32_t>& order = explanation.front_to_back;
  for (std::uint32_t i = 0; i < findings.size(); ++i) {
    if (findings[i].fragment) order.push_back(i);
  }
  if (orders_by_depth(list)) {
    std::ranges::sort(order, {},
                      [&](std::uint32_t i) { return std::pair(findings[i].fragment->z, i); });
  } else {
    std::ranges::reverse(order);
  }
  double through = 1;
  for (const std::uint32_t i : order) {
    findings[i].weight = through * findings[i].fragment->color.a;
    through -= findings[i].weight;
  }
  explanation.background_weight = through;
}

}  // namespace

Explanation explain_pixel(const DisplayList& list, int x, int y, Job& job) {
  Explanation explanation{render_pixel(list, x, y, job)};
  const Job::Timer timer(job, Stage::raster);
  PixelScan scan(list, x, y, job);
  const auto holds_pixel = [&](const Box& box) {
    return box.columns.contains(x) && box.rows.contains(y);
  };
  const FixedPoint sample = list.sampling.sample(x, y);
  std::vector<std::uint32_t> faces(list.shape_count);
  for (std::uint32_t index = 0; index < list.items.size(); ++index) {
    job.check_at(index);
    const Item& item = list.items[index];
    const std::uint32_t face = item.kind == ItemKind::polygon ? faces[item.shape]++ : 0;
    const auto [low, high] = extent_of(list, item);
    const bool touches =
        low.x <= sample.x && sample.x <= high.x && low.y <= sample.y && sample.y <= high.y;
    if (list.items.size() > kFewItems && !touches && !holds_pixel(item.bounds)) continue;
    Finding& finding = explanation.findings.emplace_back(examine(list, item, sample, scan));
    finding.face = face;
    job.reserve(std::int64_t(2 * sizeof(Finding) + 256 * (finding.crossings.size() + 1)));
  }
  weigh(list, explanation);
  return explanation;
}

}  // namespace pgon
