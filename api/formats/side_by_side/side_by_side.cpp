#include "api/formats/side_by_side/side_by_side.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "api/formats/picture_writer.h"
#include "api/formats/side_by_side/panel.h"
#include "engine/judge/judge.h"
#include "engine/judge/model.h"

namespace pgon {
namespace {

constexpr Pixel kPaper = make_pixel(250, 250, 250);
constexpr int kGutter = 42;   // left of each panel, for its axis
constexpr int kHeading = 44;  // above each panel, for its title and its axis
constexpr int kBand = 40;     // for the verdict at the top, and for the legend at the bottom
constexpr int kLeastColumn = 300;
constexpr int kDetailColumns = 40;
constexpr int kDetailRows = 28;

Box whole(const Image& image) {
  return {{0, image.width}, {0, image.height}};
}

// Around a wrong pixel of the block that has the most. A block that is more than half wrong shows
// no edge, and counts for less.
Box find_detail(const Verdict& verdict) {
  constexpr int kBlock = 16;
  struct Block {
    int wrong = 0;
    int x = 0;
    int y = 0;
  };
  const int across = ceil_div(verdict.width, kBlock);
  std::vector<Block> blocks(std::size_t(across) * ceil_div(verdict.height, kBlock));
  for (int y = 0; y < verdict.height; ++y) {
    for (int x = 0; x < verdict.width; ++x) {
      if (verdict.marks[std::size_t(y) * verdict.width + x] <= Mark::excused) continue;
      Block& block = blocks[y / kBlock * across + x / kBlock];
      if (block.wrong == 0 || y % kBlock <= kBlock / 2) block = {block.wrong, x, y};
      ++block.wrong;
    }
  }
  const Block best = std::ranges::max(blocks, {}, [](const Block& block) {
    return std::min(block.wrong, kBlock * kBlock + 1 - block.wrong);
  });
  const auto around = [](int center, int size, int limit) {
    const int begin = std::clamp(center - size / 2, 0, std::max(limit - size, 0));
    return Interval{begin, std::min(begin + size, limit)};
  };
  return {around(best.x, kDetailColumns, verdict.width),
          around(best.y, kDetailRows, verdict.height)};
}

class Layout {
 public:
  Layout(const Verdict& verdict, const Image& actual, const DisplayList* list, Origin origin)
      : verdict_(verdict),
        actual_(actual),
        list_(list),
        origin_(origin),
        overview_(whole(*verdict.expected), origin),
        answer_(whole(actual), origin),
        detail_(!overview_.shows_cells() && !verdict.first_wrong.empty()
                    ? std::optional(find_detail(verdict))
                    : std::nullopt),
        column_(kGutter + std::max({overview_.width(), answer_.width(), kLeastColumn,
                                    detail_ ? Panel(*detail_, origin).width() : 0})),
        first_row_(kHeading + std::max(overview_.height(), answer_.height())),
        sheet_(3 * column_ + 16,
               2 * kBand + first_row_ +
                   (detail_ ? 16 + kHeading + Panel(*detail_, origin).height() : 0),
               kPaper) {}

  const Image& draw() {
    write_verdict();
    draw_row(overview_, answer_, kBand, "");
    if (detail_) {
      const Panel enlarged(*detail_, origin_);
      draw_row(enlarged, enlarged, kBand + first_row_ + 16, ", inside the box");
    }
    write_legend();
    return sheet_.image();
  }

 private:
  bool is_comparable() const {
    return actual_.width == verdict_.width && actual_.height == verdict_.height;
  }

  void write_verdict() {
    const int x = sheet_.write(kGutter, 12, verdict_.pass ? "pass" : "fail", 3, Panel::kInk);
    std::string text =
        fmt::format("{} of {} pixels wrong", verdict_.pixels.wrong(), verdict_.pixels.painted);
    for (const NamedCause& finding : verdict_.diagnosis) {
      text += fmt::format("{} {}", &finding == verdict_.diagnosis.data() ? ". Likely cause:" : ",",
                          finding.mistake.cause->name);
    }
    sheet_.write(x + 16, 18, text, 2, Panel::kInk);
  }

  void draw_row(const Panel& own, const Panel& answer, int top, std::string_view suffix) {
    constexpr std::array kTitles{"expected", "actual", "difference"};
    for (int i = 0; i < 3; ++i) {
      const bool difference = i == 2;
      Panel panel = i == 1 ? answer : own;
      const int left = i * column_ + kGutter;
      sheet_.write(left, top + 8, fmt::format("{}{}", kTitles[i], suffix), 2, Panel::kInk);
      if (difference && !is_comparable()) {
        sheet_.write(left, top + kHeading,
                     fmt::format("size: {} x {}", actual_.width, actual_.height), 2, Panel::kInk);
        sheet_.write(left, top + kHeading + 24,
                     fmt::format("wanted: {} x {}", verdict_.width, verdict_.height), 2,
                     Panel::kInk);
        return;
      }
      panel.move_to(sheet_, left, top + kHeading);
      panel.draw_picture(i == 1 ? actual_ : *verdict_.expected, difference);
      panel.draw_axes();
      if (panel.shows_cells()) {
        if (list_ != nullptr && (i == 0 || is_comparable())) panel.draw_outlines(*list_);
        if (difference) panel.draw_marks(verdict_.marks, verdict_.width, true);
      }
      if (difference) panel.draw_marks(verdict_.marks, verdict_.width, false);
      if (detail_ && suffix.empty()) draw_box(panel.place(*detail_));
    }
  }

  // Light inside dark, to stand out on any picture.
  void draw_box(Box box) {
    box = {{box.columns.begin - 4, box.columns.end + 4}, {box.rows.begin - 4, box.rows.end + 4}};
    sheet_.frame(box, 4, Panel::kInk);
    sheet_.frame(box, 2, kPaper);
  }

  void write_legend() {
    const PixelCounts& pixels = verdict_.pixels;
    const int top = sheet_.image().height - kBand + 12;
    int x = kGutter;
    for (const auto& [mark, name, count] : {std::tuple(Mark::missing, "missing", pixels.missing),
                                            {Mark::extra, "extra", pixels.extra},
                                            {Mark::wrong_color, "wrong colour", pixels.wrong_color},
                                            {Mark::excused, "excused", pixels.excused}}) {
      const Box key{{x, x + 16}, {top, top + 16}};
      sheet_.fill(key, Panel::kInk);
      sheet_.frame(key, 1, Panel::kInk);
      draw_mark(sheet_, key, mark);
      x = sheet_.write(x + 24, top + 1, fmt::format("{}: {}", name, count), 2, Panel::kInk) + 24;
    }
    if (list_ != nullptr) {
      sheet_.write(x, top + 5,
                   "lines are the true edges. Each sample is at the middle of its cell.", 1,
                   Panel::kInk);
    }
  }

  const Verdict& verdict_;
  const Image& actual_;
  const DisplayList* list_;
  Origin origin_;
  Panel overview_;
  Panel answer_;
  std::optional<Box> detail_;
  int column_;
  int first_row_;
  Sheet sheet_;
};

}  // namespace

std::string encode_side_by_side(const Reference& reference, const Answer& answer,
                                const Verdict& verdict, Origin origin, Job& job) {
  const std::optional<Image> cells = reduced_answer(reference, answer);
  Layout layout(verdict, cells ? *cells : answer.image,
                reference.model(verdict.convention, job).list(), origin);
  return encode_picture(layout.draw(), {}, job);
}

}  // namespace pgon
