#include "engine/render/render.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "engine/paint/brush.h"
#include "engine/render/band_index.h"
#include "engine/render/downsampler.h"
#include "engine/render/draw_order.h"

namespace pgon {
namespace {

bool tests_depth(const DisplayList& list) {
  return list.visibility == Visibility::zbuffer || list.visibility == Visibility::abuffer;
}

// A layer of alpha a forgets the rounding errors behind it at the rate a. Floats are therefore
// good enough for any number of layers, unless thousands of them are all but invisible.
bool needs_double_precision(const DisplayList& list) {
  constexpr std::ptrdiff_t kMaxFaint = 1 << 13;
  const auto is_faint = [](const Item& item) {
    return item.translucent && (item.shaded || item.color.a < 1.0F / kMaxFaint);
  };
  return std::ranges::count_if(list.items, is_faint) > kMaxFaint;
}

// One pass over a list's bands, in colours or, given labels, in those.
class Renderer {
 public:
  Renderer(const DisplayList& list, const Labels* labels, Job& job)
      : list_(list),
        labels_(labels),
        job_(job),
        timer_(job, Stage::raster),
        method_(choose_method()),
        index_(make_index()),
        front_first_(pays_to_go_front_first()),
        workers_(job.threads()) {}

  void run(Sink& sink) {
    sink.begin(index_.plan(), job_.threads());
    index_.for_each_band(job_, [&](int band, int slot) {
      if (!workers_[slot]) workers_[slot] = std::make_unique<Worker>(list_, make_painter(), job_);
      sink.take(draw(band, index_.plan().rows_of(band), *workers_[slot]), slot);
    });
  }

  // Draws only these rows of samples, which lie in one band.
  void run_at(Interval rows, Sink& sink) {
    sink.begin(index_.plan(), 1);
    const auto worker = std::make_unique<Worker>(list_, make_painter(), job_);
    sink.take(draw(rows.begin / index_.plan().band_height, rows, *worker), 0);
  }

 private:
  enum class Method { opaque, blending, abuffer };

  struct Worker : Brush {
    using Brush::Brush;

    BandIndex::Scratch scratch;
    Buffer<std::uint32_t> reversed;
  };

  Method choose_method() const {
    if (labels_ != nullptr || !list_.translucent) return Method::opaque;
    return tests_depth(list_) || needs_double_precision(list_) ? Method::abuffer : Method::blending;
  }

  BandIndex make_index() const {
    const int bytes_per_pixel = method_ != Method::opaque ? 12 : tests_depth(list_) ? 6 : 4;
    return {list_, bytes_per_pixel,
            tests_depth(list_) ? depth_test_order(list_) : std::vector<std::uint32_t>{}, job_};
  }

  // Flat colours can be drawn front to back, skipping what is hidden. That costs more for each
  // span, so narrow items must overlap more for it to pay.
  bool pays_to_go_front_first() const {
    if (method_ != Method::opaque || tests_depth(list_)) return false;
    if (labels_ == nullptr && list_.shaded) return false;
    const std::int64_t area = index_.bounds_area();
    const std::int64_t layers = area > 32 * index_.bounds_height() ? 4 : 64;
    return area > layers * list_.width * list_.height;
  }

  std::unique_ptr<Painter> make_painter() const {
    const int rows = index_.plan().band_height;
    if (method_ == Method::blending) return make_blending_painter(list_, rows, job_);
    if (method_ == Method::abuffer) return make_abuffer(list_, tests_depth(list_), rows, job_);
    const std::uint32_t empty = labels_ != nullptr ? labels_->empty : to_pixel(list_.background);
    if (front_first_) return make_cover_painter(list_, empty, rows, job_);
    return make_opaque_painter(list_, {tests_depth(list_), labels_ == nullptr, empty}, rows, job_);
  }

  std::uint32_t ink_of(std::uint32_t item) const {
    return labels_ != nullptr ? labels_->items[item] : list_.items[item].pixel;
  }

  void scan_front_first(int band, Interval rows, Worker& worker) const {
    const std::span<const std::uint32_t> items = index_.find_items(band, worker.scratch);
    worker.reversed.assign(items.rbegin(), items.rend());
    index_.for_each_of(worker.reversed, band, rows, worker.scratch, job_,
                       [&](std::uint32_t item, Outline outline) {
                         outline.rows =
                             worker.painter->open_rows(outline.item.bounds.columns, outline.rows);
                         if (!outline.rows.empty()) worker.scanner.scan(outline, ink_of(item));
                       });
  }

  Band draw(int band, Interval rows, Worker& worker) const {
    const auto scan = [&](std::uint32_t item, const Outline& outline) {
      worker.scanner.scan(outline, ink_of(item));
    };
    for (Interval rest = rows; !rest.empty(); rest.begin = worker.painter->finish()) {
      worker.painter->begin(rows.begin, rest);
      if (front_first_) {
        scan_front_first(band, rows, worker);
      } else {
        index_.for_each_item(band, rest, worker.scratch, job_, scan);
      }
      worker.scanner.flush();
    }
    const BandPlane<Pixel>& pixels = worker.painter->pixels();
    return {band, rows, list_.width, pixels.stride(), pixels.row(0)};
  }

  const DisplayList& list_;
  const Labels* labels_;
  Job& job_;
  Job::Timer timer_;
  Method method_;
  BandIndex index_;
  bool front_first_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

struct PixelPicker final : Sink {
  PixelPicker(int column, int row) : x(column), y(row) {}

  void begin(const BandPlan& /*plan*/, int /*slots*/) override {}
  void take(const Band& band, int /*slot*/) override { color = band.row(y)[x]; }

  int x, y;
  Pixel color = 0;
};

}  // namespace

void render(const DisplayList& list, Sink& sink, Job& job) {
  if (list.sorted) return render(list.sorted->list, sink, job);
  Downsampler downsampler(list, sink, job);
  Renderer(list, nullptr, job).run(downsampler);
}

Pixel render_pixel(const DisplayList& list, int x, int y, Job& job) {
  if (list.sorted) return render_pixel(list.sorted->list, x, y, job);
  PixelPicker picker(x, y);
  Downsampler downsampler(list, picker, job);
  Renderer(list, nullptr, job).run_at({y * list.antialias, (y + 1) * list.antialias}, downsampler);
  return picker.color;
}

void render_labels(const DisplayList& list, const Labels& labels, Sink& sink, Job& job) {
  if (!list.sorted) return Renderer(list, &labels, job).run(sink);
  Buffer<std::uint32_t> of_pieces(list.sorted->origins.size());
  std::ranges::transform(list.sorted->origins, of_pieces.begin(),
                         [&](std::uint32_t item) { return labels.items[item]; });
  render_labels(list.sorted->list, {of_pieces, labels.empty}, sink, job);
}

Image render_image(const DisplayList& list, Job& job) {
  Image image;
  ImageSink sink(image, job);
  render(list, sink, job);
  return image;
}

}  // namespace pgon
