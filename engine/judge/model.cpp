#include "engine/judge/model.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/judge/compare/matcher.h"
#include "engine/render/render.h"

namespace pgon {
namespace {

// Polygons that keep all earlier vertices grow with the square of the scene.
constexpr double kMaxStaleCrossings = 5e6;

}  // namespace

Model::Model(const Scene& scene, DisplayList list, std::optional<double> slack)
    : scene_(&scene),
      list_(std::move(list)),
      width_(list_->width / list_->antialias),
      height_(list_->height / list_->antialias),
      background_(list_->background) {
  const double pixels = slack.value_or(std::max(1.0 / 256, std::max(width_, height_) / 32768.0));
  slack_ = std::llround(pixels * kGrid);
  soft_items_ = std::ranges::any_of(list_->items, is_soft);
  drawable_ =
      list_->antialias == 1 &&
      !(soft_items_ && std::ranges::count(list_->items, ItemKind::seed_fill, &Item::kind) > 0);
}

Model::Model(Image picture, Pixel background)
    : width_(picture.width),
      height_(picture.height),
      background_(to_color(background)),
      image_(std::make_shared<const Image>(std::move(picture))) {}

const std::shared_ptr<const Image>& Model::image(Job& job) const {
  const std::scoped_lock lock(image_mutex_);
  if (!image_) {
    Image image = render_image(*list_, job);
    if (background_.a < 1) std::ranges::transform(image.pixels, image.pixels.begin(), canonical);
    image_ = std::make_shared<const Image>(std::move(image));
  }
  return image_;
}

const Probe& Model::probe(Job& job) const {
  const std::scoped_lock lock(probe_mutex_);
  if (!probe_) probe_.emplace(*list_, slack_, job);
  return *probe_;
}

const ItemBoxes& Model::item_boxes(Job& job) const {
  const std::scoped_lock lock(boxes_mutex_);
  if (!boxes_) boxes_.emplace(probe(job), job);
  return *boxes_;
}

const SoftMask* Model::soft_mask(Job& job) const {
  if (!soft_items_ || is_antialiased()) return nullptr;
  const std::scoped_lock lock(mask_mutex_);
  if (!mask_) mask_.emplace(*list_, job);
  return &*mask_;
}

double Model::depth_margin() const {
  return uses_depth() ? 0x1p-16 * std::max(std::abs(list_->z_min), std::abs(list_->z_max)) : 0;
}

std::optional<Color> Model::own_color(const Item& item) const {
  const Shape& shape = scene_->shapes[item.shape];
  if (shape.first_color == kNone) return std::nullopt;
  Color color = shape.color.value_or(kWhite);
  color.a *= shape.opacity;
  return color;
}

double Model::effort_of(const Item& item) const {
  double effort = 40.0 * item.corner_count;
  if (item.bounds.empty()) return effort;
  const double per_crossing = item.shaded || uses_depth() ? 120 : 50;
  const double per_pixel = list_->translucent ? 12 : item.shaded || uses_depth() ? 3 : 0.1;
  effort += per_pixel * item.bounds.columns.size() * item.bounds.rows.size();
  list_->for_each_edge(item, [&](std::uint32_t from, std::uint32_t to) {
    const Fixed rise = std::abs(list_->vertices[from].y - list_->vertices[to].y);
    effort += per_crossing * std::min<double>(double(rise) / kGrid, item.bounds.rows.size());
  });
  return effort;
}

const std::vector<double>& Model::efforts() const {
  std::call_once(efforts_made_, [this] {
    // Changes from row to row. Summed once they are each row's effort, and twice the running total.
    efforts_.resize(height_ + 2);
    efforts_[1] = width_;
    for (const Item& item : drawable_ ? std::span(list_->items) : std::span<const Item>()) {
      const Interval rows = item.bounds.empty() ? Interval{0, height_} : item.bounds.rows;
      const double per_row = effort_of(item) / rows.size();
      efforts_[rows.begin + 1] += per_row;
      efforts_[rows.end + 1] -= per_row;
    }
    efforts_.pop_back();
    std::partial_sum(efforts_.begin(), efforts_.end(), efforts_.begin());
    std::partial_sum(efforts_.begin(), efforts_.end(), efforts_.begin());
  });
  return efforts_;
}

double Model::effort(std::span<const int> rows) const {
  const std::vector<double>& before = efforts();
  double effort = 0;
  for (const int y : rows) effort += before[y + 1] - before[y];
  return effort;
}

bool Model::supports(const Switches& switches) const {
  return (drawable_ || !switches.needs_polygons()) &&
         (width_ == height_ || !switches.frame.transpose);
}

bool Model::is_worth_trying(const Switches& switches) const {
  if (!switches.needs_polygons()) return true;
  const ShapeSwitches& shapes = switches.shapes;
  const PaintSwitches& paint = switches.paint;
  const Sampling& sampling = list_->sampling;
  if (shapes.color != Pick::none || shapes.permute != ShapeSwitches::Permute::none ||
      paint.left_color || paint.swap_colors) {
    return list_->shaded;
  }
  if (shapes.shape_color) return !scene_->colors.empty();
  if (paint.affine) return list_->perspective;
  if (shapes.depth != Pick::none) return uses_depth() && list_->sloped;
  if (paint != PaintSwitches{}) return uses_depth();
  if (switches.edges.sample) return (*switches.edges.sample == Sample::center) == !sampling.offset;
  if (switches.edges.default_ties) return sampling.x_tie != 0 || sampling.y_tie != 0;
  if (shapes.rebuild == ShapeSwitches::Rebuild::stale) {
    return double(list_->items.size()) * double(list_->corners.size()) * height_ <=
           kMaxStaleCrossings;
  }
  return true;
}

}  // namespace pgon
