// The last step of the textbook rasterizer: from runs to colours.

#include <algorithm>
#include <limits>

#include "engine/judge/compare/drawing.h"
#include "engine/judge/textbook/other_items.h"

namespace pgon::textbook {
namespace {

constexpr double kFarAway = std::numeric_limits<double>::infinity();

// Colour and depth along a run.
struct Ramp {
  Varying left, right;

  Fragment at(double t) const { return left.toward(right, t).fragment(); }
  double depth_at(double t) const { return left.z + t * (right.z - left.z); }
};

double fraction(double value, double from, double to) {
  return from == to ? 0 : (value - from) / (to - from);
}

// Blends layers that are sorted from the front.
Pixel blend(std::span<const Fragment> layers, const Color& background) {
  double r = 0;
  double g = 0;
  double b = 0;
  double light = 1;
  const auto add = [&](const Color& color) {
    const double weight = light * color.a;
    r += weight * color.r;
    g += weight * color.g;
    b += weight * color.b;
    light -= weight;
  };
  for (const Fragment& layer : layers) add(layer.color);
  add(background);
  const double alpha = 1 - light;
  const auto level = [&](double value) { return to_level(std::min(value / alpha, 1.0)); };
  return alpha <= 0 ? 0 : canonical(make_pixel(level(r), level(g), level(b), to_level(alpha)));
}

class TextbookDrawing final : public Drawing {
 public:
  TextbookDrawing(const Model& model, const Switches& switches, const Color& background,
                  Region& region, Job& job)
      : list_(*model.list()),
        switches_(switches),
        background_(background),
        by_depth_(model.uses_depth() && !switches.paint.ignore_depth),
        depth_margin_(model.depth_margin()),
        canvas_(region.columns()),
        table_(model, switches_, region, job),
        finder_(table_, switches_.spans),
        others_(model, switches_, table_.sampling(), job),
        row_(model.width()) {}

  void seek(int y) override {
    sample_y_ = table_.sampling().sample(0, y).y;
    y_ = y;
    runs_ = others_.merged_with(finder_.runs_in(y), y);
  }

  std::span<const Pixel> pixels() override {
    if (list_.translucent) {
      paint_translucent();
      return row_;
    }
    std::fill_n(&row_[canvas_.begin], canvas_.size(), as_compared(background_));
    if (by_depth_) {
      depths_.resize(row_.size());
      std::fill_n(&depths_[canvas_.begin], canvas_.size(), farthest());
    }
    for (const Run& run : runs_) paint_opaque(run);
    return row_;
  }

  void for_each_doubt(const DoubtVisitor& visit) override {
    for (const Run& run : runs_) {
      for (const Boundary* end : {&run.left, &run.right}) {
        const Interval doubt = intersect(end->doubt, canvas_);
        if (doubt.empty()) continue;
        visit(doubt, end->tie ? Nearness::tie : Nearness::near_edge, run.paint->color);
      }
    }
  }

  std::size_t most_layers() override { return runs_.size(); }

  void testify(std::span<const int> columns, std::span<Evidence> evidence) override {
    for (std::size_t step = 0; step < runs_.size(); ++step) {
      const std::size_t index = by_depth_ ? step : runs_.size() - 1 - step;
      const Interval possible = runs_[index].possible_columns();
      auto x = std::ranges::lower_bound(columns, possible.begin);
      if (x == columns.end() || *x >= possible.end) continue;
      const Run& run = runs_[index];
      const Ramp ramp = run.paint->shaded || by_depth_ ? ramp_of(run, false) : Ramp{};
      for (; x != columns.end() && *x < possible.end; ++x) {
        if (paints(run, *x)) add_layer(index, ramp, *x, evidence[x - columns.begin()]);
      }
    }
    if (farthest() == kFarAway) return;
    PixelLayer cleared{PixelLayer::Rule::positive, 1, background_, background_, 0, 0};
    for (Evidence& pixel : evidence) pixel.add(cleared);
  }

 private:
  double farthest() const {
    return by_depth_ && switches_.paint.depth_starts_at_zero ? 0 : kFarAway;
  }

  bool paints(const Run& run, int x) const {
    return run.paint->scanned != nullptr || list_.pattern_paints(*run.paint->item, x, y_);
  }

  Varying varying_of(const Paint& paint, const Vertex& vertex) const {
    const bool weighted = paint.shaded && paint.item->perspective && !switches_.paint.affine;
    const double z = paint.sloped ? list_.depth_of(vertex.source) : paint.z;
    return {paint.shaded ? list_.colors[vertex.color_source] : paint.color,
            weighted ? list_.inverse_w[vertex.source] : 1, switches_.paint.reverse_depth ? -z : z};
  }

  // `stepped` has the values go along each edge as its x does, rather than by the row's y.
  Ramp true_ramp_of(const Run& run, bool stepped) const {
    if (const ScannedRun* const scanned = run.paint->scanned)
      return {scanned->first, scanned->past};
    const auto along = [&](const Crossing& crossing) {
      const Edge& edge = *crossing.edge;
      const Fixed travel = sample_y_ - (stepped ? edge.start_y : edge.top.at.y);
      const Fixed rise = edge.bottom.at.y - edge.top.at.y;
      const Fixed dx = edge.bottom.at.x - edge.top.at.x;
      // A shallow line is drawn column by column.
      const double t =
          switches_.draws_lines() && std::abs(dx) > rise
              ? fraction(double(crossing.doubled_x - 2 * edge.top.at.x), 0, double(2 * dx))
              : fraction(double(travel), 0, double(rise));
      return varying_of(*run.paint, edge.top).toward(varying_of(*run.paint, edge.bottom), t);
    };
    return {along(run.left.crossing), along(run.right.crossing)};
  }

  Ramp ramp_of(const Run& run, bool stepped) const {
    Ramp ramp = true_ramp_of(run, stepped);
    if (run.paint->scanned != nullptr) return ramp;
    const auto [left_z, right_z] = std::pair(ramp.left.z, ramp.right.z);
    if (switches_.paint.swap_colors) std::swap(ramp.left, ramp.right);
    if (switches_.paint.left_color) ramp.right = ramp.left;
    ramp.left.z = left_z;
    ramp.right.z = right_z;
    return ramp;
  }

  double doubled_sample(int x) const { return 2 * double(table_.sampling().sample(x, 0).x); }

  // Calls `visit(x, ramp, t)` for each pixel of the run.
  template <class Visit>
  void for_each_pixel(const Run& run, const Visit& visit) const {
    const Interval columns = intersect(run.columns(), canvas_);
    if (columns.empty()) return;
    const Ramp ramp = ramp_of(run, true);
    const auto left = double(run.left.crossing.doubled_x);
    const double scale = fraction(1, 0, double(run.right.crossing.doubled_x) - left);
    const bool solid = run.paint->item->detail == kNoDetail;
    for (int x = columns.begin; x < columns.end; ++x) {
      if (!solid && !paints(run, x)) continue;
      visit(x, ramp, std::clamp((doubled_sample(x) - left) * scale, 0.0, 1.0));
    }
  }

  void paint_opaque(const Run& run) {
    const Paint& paint = *run.paint;
    const Pixel flat = to_pixel(paint.color);
    if (!by_depth_ && !paint.shaded && paint.item->detail == kNoDetail) {
      const Interval columns = intersect(run.columns(), canvas_);
      if (!columns.empty()) std::fill_n(&row_[columns.begin], columns.size(), flat);
      return;
    }
    for_each_pixel(run, [&](int x, const Ramp& ramp, double t) {
      if (by_depth_) {
        const double z = ramp.depth_at(t);
        if (z >= depths_[x]) return;
        depths_[x] = z;
      }
      row_[x] = paint.shaded ? to_pixel(ramp.at(t).color) : flat;
    });
  }

  void paint_translucent() {
    stacks_.resize(row_.size());
    for (std::vector<Fragment>& stack : stacks_) stack.clear();
    for (const Run& run : runs_) {
      for_each_pixel(run, [&](int x, const Ramp& ramp, double t) {
        if (ramp.depth_at(t) < farthest()) stacks_[x].push_back(ramp.at(t));
      });
    }
    for (int x = canvas_.begin; x < canvas_.end; ++x) {
      if (by_depth_) {
        std::ranges::stable_sort(stacks_[x], {}, &Fragment::z);
      } else {
        std::ranges::reverse(stacks_[x]);
      }
      row_[x] = blend(stacks_[x], background_);
    }
  }

  // How far along its run a program may take pixel x to be. One that moves the ends of its spans
  // may measure from the crossings or from those ends, and may or may not stop at them.
  std::pair<double, double> fractions_at(const Run& run, int x) const {
    const auto left = double(run.left.crossing.doubled_x);
    const auto right = double(run.right.crossing.doubled_x);
    if (run.paint->scanned != nullptr) {
      const double t = fraction(doubled_sample(x), left, right);
      return {t, t};
    }
    const auto slack = double(
        std::max(run.left.crossing.edge->doubled_slack, run.right.crossing.edge->doubled_slack));
    if (right - left <= slack) return {0, 1};
    double low = fraction(doubled_sample(x) - slack, left, right);
    double high = fraction(doubled_sample(x) + slack, left, right);
    const auto include = [&](double t) { std::tie(low, high) = std::minmax({low, high, t}); };
    include(std::clamp(low, 0.0, 1.0));
    const SpanSwitches& spans = switches_.spans;
    if (spans.snap != Snap::none || spans.extra != 0 || spans.floor_right) {
      include(fraction(x, run.left.column, run.right.column));
      include(fraction(x, run.left.column, run.right.column - 1));
    }
    return {low, high};
  }

  // A span of one colour may have that of its first pixel rather than of its left crossing.
  void include_first_pixel(const Run& run, PixelLayer& layer) const {
    const Ramp ramp = true_ramp_of(run, false);
    const auto [low, high] = fractions_at(run, run.left.column);
    for (const double t : {low, high}) layer.include_color(ramp.at(t).color);
  }

  void add_layer(std::size_t index, const Ramp& own, int x, Evidence& evidence) const {
    const Run& run = runs_[index];
    const Paint& paint = *run.paint;
    PixelLayer layer{PixelLayer::Rule::positive, 0};
    if (!by_depth_) {
      if (-double(index) > evidence.hidden_from) return;
      layer.include_depth(-double(index));
    }
    for (const auto& [end, sign] : {std::pair(&run.left, 1), std::pair(&run.right, -1)}) {
      const bool past = x >= end->column;
      if (past) layer.count += sign;
      if (!end->doubt.contains(x)) continue;
      const Edge& edge = *end->crossing.edge;
      evidence.doubts.push_back({EdgeKey(edge.top.at, edge.bottom.at, past ? 1 : -1),
                                 evidence.next_layer(), past ? -sign : sign, end->tie, false});
    }
    if (!paint.shaded) layer.include_color(paint.color);
    if (paint.shaded || by_depth_) {
      const auto [low, high] = fractions_at(run, x);
      const bool hidden =
          by_depth_ && !switches_.strays() &&
          std::min(own.depth_at(low), own.depth_at(high)) > evidence.hidden_from + depth_margin_;
      if (hidden && !evidence.doubts_next_layer()) return;
      const auto include = [&](const Ramp& ramp) {
        for (const Fragment& fragment : {ramp.at(low), ramp.at(high)}) {
          if (paint.shaded) layer.include_color(fragment.color);
          if (by_depth_) layer.include_depth(fragment.z);
        }
      };
      include(own);
      if (switches_.paint.left_color && paint.shaded) include_first_pixel(run, layer);
      if (switches_.strays()) include(ramp_of(run, true));
    }
    evidence.add(layer);
  }

  const DisplayList& list_;
  Switches switches_;
  Color background_;
  bool by_depth_;
  double depth_margin_;
  Interval canvas_;
  EdgeTable table_;
  SpanFinder finder_;
  OtherItems others_;
  int y_ = 0;
  Fixed sample_y_ = 0;
  std::span<const Run> runs_;
  Buffer<Pixel> row_;
  Buffer<double> depths_;
  std::vector<std::vector<Fragment>> stacks_;
};

}  // namespace
}  // namespace pgon::textbook

namespace pgon {

std::unique_ptr<Drawing> make_textbook_drawing(const Model& model, const Switches& switches,
                                               const Color& background, Region& region, Job& job) {
  return std::make_unique<textbook::TextbookDrawing>(model, switches, background, region, job);
}

}  // namespace pgon
