#include "engine/judge/reference.h"

#include <algorithm>

#include "engine/core/error.h"
#include "engine/judge/compare/drawing.h"
#include "engine/render/build.h"

namespace pgon {
namespace {

constexpr std::size_t kMaxSubsets = 1024;

// Every choice of at most one form of each allowed cause, the smallest first.
std::vector<Variant> subsets_of(std::span<const Mistake> allow) {
  std::vector<Variant> subsets{{}};
  for (const Mistake& mistake : all_mistakes()) {
    if (std::ranges::find(allow, mistake) == allow.end()) continue;
    for (std::size_t i = 0, count = subsets.size(); i < count; ++i) {
      if (!subsets[i].has(mistake.cause)) subsets.push_back(subsets[i].with(mistake));
    }
    if (subsets.size() > kMaxSubsets) {
      reject(
          "allow has more than {} combinations; list fewer mistakes, or name their forms as in "
          "integer-vertices:rounded",
          kMaxSubsets);
    }
  }
  std::ranges::stable_sort(subsets, {},
                           [](const Variant& subset) { return subset.mistakes().size(); });
  return subsets;
}

// The scene's own value comes first.
template <class Value>
std::vector<std::optional<Value>> choices(bool open, Value own, int count) {
  if (!open) return {std::nullopt};
  std::vector<std::optional<Value>> values{own};
  for (int i = 0; i < count; ++i) {
    if (Value(i) != own) values.emplace_back(Value(i));
  }
  return values;
}

std::vector<Convention> conventions_of(const Criteria& criteria, const Settings& settings) {
  std::vector<Convention> conventions;
  for (const Variant& allowed : subsets_of(criteria.allow)) {
    for (const auto sample : choices(criteria.any_sample, settings.sample, 2)) {
      for (const auto ties : choices(criteria.any_ties, settings.ties, 4)) {
        conventions.push_back({sample, ties, allowed});
      }
    }
  }
  return conventions;
}

// A background that a program might use in place of this one.
Pixel other_background(Pixel right, Backdrop backdrop) {
  constexpr Pixel kOpaqueBlack = make_pixel(0, 0, 0);
  if (backdrop == Backdrop::other_alpha) return channel_of(right, 3) == 0 ? kOpaqueBlack : 0;
  if (channel_of(right, 3) == 0) return make_pixel(255, 255, 255);
  return channel_of(right, 1) < 128 ? right | 0xffffff : right & kOpaqueBlack;
}

// One row and one column too many, as from loops that include their ends.
Image padded(const Image& image, Pixel background) {
  Image larger(image.width + 1, image.height + 1, background);
  for (int y = 0; y < image.height; ++y) std::ranges::copy(image.row(y), larger.row(y).begin());
  return larger;
}

}  // namespace

Reference::Reference(const Scene& scene, Criteria criteria, Job& job, Builder build)
    : scene_(&scene),
      build_(build ? std::move(build)
                   : [&scene](const Settings& settings,
                              Job& own) { return build_display_list(scene, settings, own); }),
      criteria_(std::move(criteria)),
      conventions_(conventions_of(criteria_, scene.settings)),
      own_(std::make_unique<Model>(scene, build_(scene.settings, job), criteria_.slack)) {}

Reference::Reference(Image picture, std::optional<Pixel> background, Criteria criteria)
    : criteria_(std::move(criteria)) {
  // A suite's options serve its pictures too, which have no edges, samples or ties.
  if (criteria_.match == Match::valid) criteria_.match = Match::pixel;
  criteria_.any_sample = criteria_.any_ties = false;
  conventions_ = conventions_of(criteria_, {});
  const Pixel backdrop = background ? canonical(*background) : most_common(picture.pixels);
  own_ = std::make_unique<Model>(std::move(picture), backdrop);
}

Reference::~Reference() = default;

int Reference::width() const {
  return own_->width();
}

int Reference::height() const {
  return own_->height();
}

Pixel Reference::background() const {
  return as_compared(own_->background());
}

const DisplayList* Reference::list() const {
  return own_->list();
}

void Reference::prepare(Job& job) const {
  own_->image(job);
}

const Model& Reference::model(const Convention& convention, Job& job) const {
  if (scene_ == nullptr) return *own_;
  Settings settings = scene_->settings;
  const std::pair own(settings.sample, settings.ties);
  const std::pair chosen(convention.sample.value_or(own.first),
                         convention.ties.value_or(own.second));
  if (chosen == own) return *own_;
  const std::scoped_lock lock(mutex_);
  std::unique_ptr<Model>& model = others_[chosen];
  std::tie(settings.sample, settings.ties) = chosen;
  if (!model) model = std::make_unique<Model>(*scene_, build_(settings, job), criteria_.slack);
  return *model;
}

Image Reference::draw(const Variant& variant, Job& job) const {
  Switches switches(variant);
  if (switches.frame.transpose && width() != height()) {
    switches.frame.transpose = false;
    switches.shapes.transpose = true;
  }
  if (!own_->supports(switches)) {
    reject(
        "only the mistakes of the picture group can be drawn in a scene with antialias or a "
        "seed fill, and transposed then needs a square canvas");
  }
  const Recipe recipe(*own_, switches, other_background(background(), switches.backdrop));
  Image image = draw_whole(*own_, recipe, job);
  return switches.other_size ? padded(image, as_compared(recipe.background)) : image;
}

}  // namespace pgon
