#include "engine/judge/compare/drawing.h"

#include <algorithm>
#include <numeric>

namespace pgon {
namespace {

// Below this many pixels and corners, one thread and one part are quickest.
constexpr std::int64_t kPartWork = 1 << 15;
constexpr std::int64_t kMaxParts = 32;

class PictureDrawing final : public Drawing {
 public:
  PictureDrawing(const Model& model, const Recipe& recipe, Interval columns, Job& job)
      : image_(*model.image(job)),
        switches_(recipe.switches),
        old_background_(as_compared(model.background())),
        background_(as_compared(recipe.background)),
        columns_(columns) {}

  void seek(int y) override { y_ = y - switches_.shift_y; }

  std::span<const Pixel> pixels() override {
    if (!switches_.blank && !switches_.shifts() && background_ == old_background_) {
      return image_.row(y_);
    }
    row_.resize(image_.width);
    std::fill_n(&row_[columns_.begin], columns_.size(), background_);
    if (switches_.blank || y_ < 0 || y_ >= image_.height) return row_;
    const int shift = switches_.shift_x;
    const Interval moved = intersect(columns_, {shift, image_.width + shift});
    for (int x = moved.begin; x < moved.end; ++x) {
      const Pixel pixel = image_.at(x - shift, y_);
      row_[x] = pixel == old_background_ ? background_ : pixel;
    }
    return row_;
  }

 private:
  const Image& image_;
  const Switches& switches_;
  Pixel old_background_;
  Pixel background_;
  Interval columns_;
  int y_ = 0;
  Buffer<Pixel> row_;
};

Recipe::Method method_for(const Model& model, const Switches& switches) {
  using Method = Recipe::Method;
  if (model.list() == nullptr || switches.blank) return Method::picture;
  if (switches.needs_polygons()) return Method::textbook;
  if (!switches.shifts() && switches.backdrop == Backdrop::right) return Method::exact;
  return model.is_drawable() ? Method::textbook : Method::picture;
}

}  // namespace

void Drawing::mark_doubts(std::span<Nearness> row) {
  for_each_doubt([&](Interval columns, Nearness nearness, const Color& /*color*/) {
    for (int x = columns.begin; x < columns.end; ++x) row[x] = std::max(row[x], nearness);
  });
}

Recipe::Recipe(const Model& model, const Switches& mistakes, Pixel other_background)
    : switches(mistakes),
      background(mistakes.backdrop == Backdrop::right ? model.background()
                                                      : to_color(other_background)),
      method(method_for(model, mistakes)) {}

std::unique_ptr<Drawing> make_drawing(const Model& model, const Recipe& recipe, Region& region,
                                      Job& job) {
  if (recipe.method == Recipe::Method::exact) return make_exact_drawing(model, job);
  if (recipe.method == Recipe::Method::textbook) {
    return make_textbook_drawing(model, recipe.switches, recipe.background, region, job);
  }
  return std::make_unique<PictureDrawing>(model, recipe, region.columns(), job);
}

void for_each_part(const Model& model, std::span<const int> rows, Job& job,
                   const std::function<void(std::span<const int>)>& visit) {
  if (rows.empty()) return;
  const std::int64_t corners = model.list() != nullptr ? std::ssize(model.list()->corners) : 0;
  const std::int64_t work = std::ssize(rows) * (model.width() + 16 * corners / model.height());
  const auto parts = std::size_t(std::min({work / kPartWork, std::ssize(rows) / 16, kMaxParts}));
  if (parts <= 1) {
    visit(rows);
    return;
  }
  job.parallel_for(int(parts), [&](int part, int /*slot*/) {
    const std::size_t begin = rows.size() * part / parts;
    visit(rows.subspan(begin, rows.size() * (part + 1) / parts - begin));
  });
}

std::vector<int> all_rows(const Model& model) {
  std::vector<int> rows(model.height());
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

Image draw_whole(const Model& model, const Recipe& recipe, Job& job) {
  job.reserve(std::int64_t{model.width()} * model.height() * 2 * std::int64_t{sizeof(Pixel)});
  Image image(model.width(), model.height());
  for_each_part(model, all_rows(model), job, [&](std::span<const int> rows) {
    Region region(model, {rows.begin(), rows.end()}, {0, model.width()});
    const std::unique_ptr<Drawing> drawing = make_drawing(model, recipe, region, job);
    for (const int y : rows) {
      job.check();
      drawing->seek(y);
      std::ranges::copy(drawing->pixels(), image.row(y).begin());
    }
  });
  const Frame& frame = recipe.switches.frame;
  return frame == Frame{} ? image : frame.apply(image, as_compared(recipe.background));
}

}  // namespace pgon
