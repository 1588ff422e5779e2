#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/judge/compare/drawing.h"
#include "engine/judge/nearness.h"
#include "engine/render/row_scan.h"
#include "engine/scene/prefetch.h"

namespace pgon {
namespace {

class ExactDrawing final : public Drawing {
 public:
  ExactDrawing(const Model& model, Job& job)
      : model_(model),
        job_(job),
        list_(*model.list()),
        image_(*model.image(job)),
        slack_(model.slack()),
        scan_(list_, job) {}

  void seek(int y) override {
    y_ = y;
    sample_y_ = list_.sampling.sample(0, y).y;
  }
  std::span<const Pixel> pixels() override { return image_.row(y_); }

  void for_each_doubt(const DoubtVisitor& visit) override {
    const Probe& probe = model_.probe(job_);
    for (const std::uint32_t item : items_near()) {
      if (list_.items[item].kind != ItemKind::polygon) continue;
      probe.sides_near(item, y_, sides_);
      for (const Side side : sides_) {
        const Interval near = columns_near(side);
        if (near.empty()) continue;
        const bool plain = EdgeKey(list_.vertices[side.from], list_.vertices[side.to]).is_plain();
        visit(near, plain ? Nearness::tie : Nearness::near_edge, list_.items[item].color);
      }
    }
  }

  std::size_t most_layers() override { return items_near().size(); }

  void testify(std::span<const int> columns, std::span<Evidence> evidence) override {
    const Probe& probe = model_.probe(job_);
    index_columns(columns);
    const bool by_depth = model_.uses_depth();
    wanted_.clear();
    for (const std::uint32_t index : items_near()) {
      if (!positions_of(probe.reach(index).columns).empty()) wanted_.push_back(index);
    }
    for (std::size_t next = 0; next < wanted_.size(); ++next) {
      prefetch_ahead(list_, wanted_, next);
      const std::uint32_t index = wanted_[next];
      // A painter's items come from the front, so none bears on a pixel that is already hidden.
      const auto is_open = [&](int i) { return by_depth || std::isinf(evidence[i].hidden_from); };
      Interval asked = positions_of(probe.reach(index).columns);
      while (!asked.empty() && !is_open(asked.begin)) ++asked.begin;
      if (asked.empty()) continue;
      const Item& item = list_.items[index];
      if (item.kind != ItemKind::polygon) {
        add_scanned(index, columns, evidence);
        continue;
      }
      const auto paints = [&](int i) {
        return is_open(i) &&
               (item.detail == kNoDetail || list_.pattern_paints(item, columns[i], y_));
      };
      probe.sides_near(index, y_, sides_);
      for (const Side side : sides_) {
        const Interval near = positions_of(columns_near(side));
        for (int i = near.begin; i < near.end; ++i) {
          if (paints(i)) add_doubt(side, sample(columns[i]), evidence[i]);
        }
      }
      section_.cut(list_, item, sides_, sample_y_);
      margins_cut_ = false;
      const DepthLine depth = asked.size() > 2 ? depth_line(columns[asked.begin]) : DepthLine{};
      for (int i = asked.begin; i < asked.end; ++i) {
        if (depth.at(columns[i]) > evidence[i].hidden_from && !evidence[i].doubts_next_layer())
          continue;
        if (paints(i)) add_layer(index, sample(columns[i]), evidence[i]);
      }
    }
  }

 private:
  // A quick bound on a shape's depth along the row: whatever it is behind hides the shape.
  struct DepthLine {
    int first_column = 0;
    double first = -std::numeric_limits<double>::infinity();
    double step = 0;

    double at(int x) const { return first + (x - first_column) * step; }
  };

  // Of the section at hand. Only one span gives a line.
  DepthLine depth_line(int x) const {
    const std::span<const Crossing> ends = section_.crossings();
    if (!model_.uses_depth() || ends.size() != 2 || ends[1].doubled_x - ends[0].doubled_x < kGrid)
      return {};
    const double here = section_.fragment_between(ends[0], ends[1], sample(x).x).z;
    const double next = section_.fragment_between(ends[0], ends[1], sample(x + 1).x).z;
    return {x, here - 2 * model_.depth_margin(), next - here};
  }

  FixedPoint sample(int x) const { return list_.sampling.sample(x, y_); }

  // From the front where that is known, so that hidden layers are never worked out.
  std::span<const std::uint32_t> items_near() {
    if (std::exchange(items_row_, y_) != y_) {
      model_.probe(job_).items_near(y_, items_);
      if (!model_.uses_depth()) std::ranges::reverse(items_);
    }
    return items_;
  }

  void index_columns(std::span<const int> columns) {
    positions_.resize(list_.width + 1);
    int x = 0;
    for (std::size_t i = 0; i <= columns.size(); ++i) {
      const int last = i < columns.size() ? columns[i] : list_.width;
      std::fill(positions_.begin() + x, positions_.begin() + last + 1, int(i));
      x = last + 1;
    }
  }

  // Which of the columns that were asked about lie in an interval of the canvas.
  Interval positions_of(Interval columns) const {
    if (columns.empty()) return {0, 0};
    return {positions_[columns.begin], positions_[columns.end]};
  }

  Interval columns_near(Side side) const {
    return pgon::columns_near(list_, list_.vertices[side.from], list_.vertices[side.to], y_,
                              slack_);
  }

  std::optional<Int128> cross_of(Side side, FixedPoint at) const {
    const FixedPoint a = list_.vertices[side.from];
    const FixedPoint b = list_.vertices[side.to];
    return a == b ? std::nullopt : cross_if_near(a, b, at, slack_);
  }

  void add_doubt(Side side, FixedPoint at, Evidence& evidence) const {
    const std::optional<Int128> cross = cross_of(side, at);
    if (!cross) return;
    const FixedPoint a = list_.vertices[side.from];
    const FixedPoint b = list_.vertices[side.to];
    const bool on_edge =
        *cross == 0 && is_between(at.x, a.x, b.x, 0) && is_between(at.y, a.y, b.y, 0);
    bool higher = *cross < 0;
    if (*cross == 0) {
      higher = a.y != b.y ? (b.y > a.y) == (list_.sampling.x_tie == 0)
                          : (b.x < a.x) == (list_.sampling.y_tie == 0);
    }
    const EdgeKey edge(a, b);
    evidence.doubts.push_back({edge, evidence.next_layer(), higher ? -1 : 1,
                               on_edge && edge.is_plain(), on_edge && a.y == b.y});
  }

  // A horizontal edge through the sample fixes its row, so no edge of that shape that misses the
  // row can take it.
  void hold_edges_off_row(std::span<Doubt> doubts) const {
    if (std::ranges::none_of(doubts, &Doubt::strict)) return;
    const Fixed y = sample_y_ - list_.sampling.y_tie;
    for (Doubt& doubt : doubts) {
      const auto [top, bottom] = std::minmax(doubt.edge.first.y, doubt.edge.second.y);
      if ((y < top || y >= bottom) && (top == sample_y_ || bottom == sample_y_))
        doubt.strict = true;
    }
  }

  // Lines, ellipses and seed fills are just where the engine puts them. Their leeway is that of
  // the soft pixels.
  void add_scanned(std::uint32_t index, std::span<const int> columns,
                   std::span<Evidence> evidence) {
    for (const ScannedRun& run : scan_.runs_of(list_.items[index], y_)) {
      const Interval asked = positions_of(run.columns);
      for (int i = asked.begin; i < asked.end; ++i) {
        const Fragment fragment = run.fragment_at(columns[i]);
        PixelLayer layer{PixelLayer::Rule::positive, 1};
        layer.include_color(fragment.color);
        layer.include_depth(model_.uses_depth() ? fragment.z : -double(index));
        evidence[i].add(layer);
      }
    }
  }

  void add_layer(std::uint32_t index, FixedPoint at, Evidence& evidence) {
    const Item& item = list_.items[index];
    const bool in_doubt = evidence.doubts_next_layer();
    PixelLayer layer{
        item.fill_rule == FillRule::even_odd ? PixelLayer::Rule::odd : PixelLayer::Rule::nonzero,
        section_.count_at(at.x)};
    if (!in_doubt && !layer.covers()) return;
    const bool by_depth = model_.uses_depth();
    if (!by_depth) layer.include_depth(-double(index));
    const auto include = [&](const Fragment& fragment) {
      layer.include_color(item.shaded ? fragment.color : item.color);
      if (by_depth) layer.include_depth(fragment.z);
    };
    if (layer.covers()) include_own(item, at.x, include);
    if (in_doubt) {
      const auto own =
          std::ranges::lower_bound(evidence.doubts, evidence.next_layer(), {}, &Doubt::layer);
      hold_edges_off_row({own, evidence.doubts.end()});
      if (item.shaded || item.sloped) {
        include_near_edges(item, at, include);
        if (!layer.covers()) include_plane(item, at, include);
      } else {
        include({item.color, list_.depth_of(sides_[0].from)});
      }
    } else if (layer.near > evidence.hidden_from + model_.depth_margin()) {
      return;
    }
    if (item.shaded) include_corners(item, at, layer);
    evidence.add(layer);
  }

  // Where an outline runs back over itself, either of the edges may be the nearest crossing.
  template <class Include>
  void include_own(const Item& item, Fixed x, const Include& include) const {
    if (!item.shaded && !item.sloped) return include(section_.fragment_at(x));
    constexpr std::size_t kMostRivals = 4;
    const std::span<const Crossing> crossings = section_.crossings();
    const std::size_t passed = section_.passed(x);
    const auto meets = [&](std::size_t other, std::size_t nearest) {
      return other < crossings.size() &&
             std::abs(crossings[other].doubled_x - crossings[nearest].doubled_x) <= 2 * slack_;
    };
    for (std::size_t i = 1; i <= kMostRivals && meets(passed - i, passed - 1); ++i) {
      for (std::size_t j = 0; j < kMostRivals && meets(passed + j, passed); ++j) {
        include(section_.fragment_between(crossings[passed - i], crossings[passed + j], x));
      }
    }
  }

  // Within the slack of a sample, a shape has its extreme values where its edges enter or leave
  // that square, and at the square's corners.
  template <class Include>
  void include_near_edges(const Item& item, FixedPoint at, const Include& include) const {
    for (const Side side : sides_) {
      if (!cross_of(side, at)) continue;
      const FixedPoint a = list_.vertices[side.from];
      const FixedPoint b = list_.vertices[side.to];
      const auto [enter_x, leave_x] = part_near(a.x, b.x, at.x, slack_);
      const auto [enter_y, leave_y] = part_near(a.y, b.y, at.y, slack_);
      for (const double t : {std::max(enter_x, enter_y), std::min(leave_x, leave_y)}) {
        include(varying_at(list_, item, side.from)
                    .toward(varying_at(list_, item, side.to), t)
                    .fragment());
      }
    }
  }

  // Edge functions give a sample that a triangle takes from just outside the value of its plane
  // there. On a sliver that is far from any value on the triangle itself.
  template <class Include>
  void include_plane(const Item& item, FixedPoint at, const Include& include) const {
    const std::span<const Corner> corners = list_.corners_of(item);
    if (corners.size() != 4) return;
    const auto doubled_area = [&](int from, int to) {
      const FixedPoint a = list_.vertices[corners[from].vertex()];
      const FixedPoint b = list_.vertices[corners[to].vertex()];
      return Int128{a.x - at.x} * (b.y - at.y) - Int128{a.y - at.y} * (b.x - at.x);
    };
    const std::array weights{doubled_area(1, 2), doubled_area(2, 0), doubled_area(0, 1)};
    Varying mean = varying_at(list_, item, corners[0].vertex());
    // A running mean. Weights of the whole's sign come first, so that no partial sum is zero.
    Int128 sum = 0;
    const Int128 whole = weights[0] + weights[1] + weights[2];
    if (whole == 0) return;
    for (const bool agrees : {true, false}) {
      for (int i = 0; i < 3; ++i) {
        if (weights[i] == 0 || ((weights[i] > 0) == (whole > 0)) != agrees) continue;
        sum += weights[i];
        mean = mean.toward(varying_at(list_, item, corners[i].vertex()),
                           double(weights[i]) / double(sum));
      }
    }
    include(mean.fragment());
  }

  void include_corners(const Item& item, FixedPoint at, PixelLayer& layer) {
    if (!margins_cut_) {
      margins_[0].cut(list_, item, sides_, sample_y_ - slack_);
      margins_[1].cut(list_, item, sides_, sample_y_ + slack_);
      margins_cut_ = true;
    }
    for (const Section& margin : margins_) {
      for (const Fixed x : {at.x - slack_, at.x + slack_}) {
        if (margin.covers(x)) layer.include_color(margin.fragment_at(x).color);
      }
    }
  }

  const Model& model_;
  Job& job_;
  const DisplayList& list_;
  const Image& image_;
  Fixed slack_;
  RowScan scan_;
  int y_ = 0;
  Fixed sample_y_ = 0;
  Buffer<int> positions_;  // for each column, how many that were asked about come before it
  Buffer<std::uint32_t> items_;
  Buffer<std::uint32_t> wanted_;  // those of them that reach a column asked about
  int items_row_ = -1;
  Buffer<Side> sides_;  // of the item at hand
  Section section_;
  std::array<Section, 2> margins_;  // the slack above and below the row
  bool margins_cut_ = false;
};

}  // namespace

std::unique_ptr<Drawing> make_exact_drawing(const Model& model, Job& job) {
  return std::make_unique<ExactDrawing>(model, job);
}

}  // namespace pgon
