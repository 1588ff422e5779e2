#include <algorithm>
#include <array>

#include "api/formats/pictures/readers.h"
#include "api/formats/text.h"

namespace pgon {
namespace {

bool is_blank(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

class PnmFile {
 public:
  explicit PnmFile(std::string_view bytes) : text_(without_bom(bytes)), kind_(text_[1] - '0') {}

  Image read(const Job& job) {
    const std::int64_t width = number("the width");
    const std::int64_t height = number("the height");
    check_size(width, height, job);
    largest_ = is_bitmap() ? 1 : number("maxval");
    if (largest_ < 1 || largest_ > 65535)
      refuse(fmt::format("maxval must be 1 to 65535, not {}", largest_));
    for (std::int64_t value = 0; value <= largest_; ++value) {
      levels_.push_back(std::uint8_t(rescale(is_bitmap() ? 1 - value : value, largest_)));
    }
    return kind_ <= 3 ? read_text(int(width), int(height), job)
                      : read_binary(int(width), int(height), job);
  }

 private:
  bool is_bitmap() const { return kind_ % 3 == 1; }
  int channels() const { return kind_ % 3 == 0 ? 3 : 1; }
  std::string_view format() const { return std::array{"PPM", "PBM", "PGM"}[kind_ % 3]; }

  [[noreturn]] void refuse(const std::string& why) const {
    throw Error(Fault::invalid, fmt::format("in this {} file, {}", format(), why),
                {.line = 1 + int(std::ranges::count(text_.substr(0, at_), '\n'))});
  }

  void skip_comment() { at_ = std::min(text_.find_first_of("\r\n", at_), text_.size()); }

  // `one_digit` is for a text bitmap, whose digits need nothing between them.
  std::int64_t number(std::string_view what, bool one_digit = false) {
    while (at_ < text_.size() && (is_blank(text_[at_]) || text_[at_] == '#')) {
      if (text_[at_++] == '#') skip_comment();
    }
    if (at_ == text_.size()) reject("the {} file is truncated: it ends before {}", format(), what);
    const std::size_t begin = at_;
    std::int64_t value = 0;
    while (at_ < text_.size() && is_digit(text_[at_]) && at_ - begin < (one_digit ? 1 : 18)) {
      value = 10 * value + (text_[at_++] - '0');
    }
    if (at_ == begin ||
        !(one_digit || at_ == text_.size() || is_blank(text_[at_]) || text_[at_] == '#')) {
      const std::string_view word =
          text_.substr(begin, text_.find_first_of(" \t\r\n", begin) - begin);
      refuse(fmt::format("{} must be a whole number, 0 or more, not {}", what, quoted_text(word)));
    }
    return value;
  }

  template <class Next>
  Image read_pixels(int width, int height, const Job& job, const Next& next) {
    Image image = make_image(width, height, job);
    const auto level = [&](int x, int y) {
      const std::int64_t value = next(x);
      if (value > largest_) {
        reject("pixel ({}, {}) of the {} file has the value {}, and maxval is {}", x, y, format(),
               value, largest_);
      }
      return levels_[value];
    };
    const bool grey = channels() == 1;
    for (int y = 0; y < height; ++y) {
      if (y % 64 == 0) job.check();
      for (int x = 0; x < width; ++x) {
        const unsigned r = level(x, y);
        const unsigned g = grey ? r : level(x, y);
        image.at(x, y) = make_pixel(r, g, grey ? r : level(x, y));
      }
    }
    return image;
  }

  Image read_text(int width, int height, const Job& job) {
    if (std::size_t(width) * height * channels() > text_.size()) {
      reject("the {} file is truncated: it is too short for {} x {} pixels", format(), width,
             height);
    }
    return read_pixels(width, height, job,
                       [&](int) { return number("a pixel's value", is_bitmap()); });
  }

  Image read_binary(int width, int height, const Job& job) {
    const int size = largest_ > 255 ? 2 : 1;
    const std::size_t total =
        std::size_t(height) *
        (is_bitmap() ? (width + 7) / 8 : std::size_t(width) * channels() * size);
    if (text_.substr(at_).starts_with('#')) skip_comment();
    if (text_.substr(at_).starts_with("\r\n") && text_.size() - at_ - 1 > total) {
      if (text_.size() - at_ - 2 > total && text_.find("\r\n", at_ + 2) < at_ + total + 1) {
        reject(
            "the {} file was written in text mode, which turns each byte 10 into 13 10; open it "
            "with \"wb\" or std::ios::binary",
            format());
      }
      ++at_;
    }
    ByteReader reader(text_, format());
    reader.seek(at_ + 1);
    const std::uint8_t* bytes = reader.take(total);
    if (is_bitmap()) {
      return read_pixels(width, height, job, [&](int x) {
        const int bit = *bytes >> (7 - x % 8) & 1;
        if (x % 8 == 7 || x == width - 1) ++bytes;
        return bit;
      });
    }
    if (size == 1) return read_pixels(width, height, job, [&](int) { return *bytes++; });
    return read_pixels(width, height, job, [&](int) {
      bytes += 2;
      return bytes[-2] << 8 | bytes[-1];
    });
  }

  std::string_view text_;
  int kind_;  // the digit after the P
  std::size_t at_ = 2;
  std::int64_t largest_ = 1;
  std::vector<std::uint8_t> levels_;  // by stored value
};

}  // namespace

Image read_pnm(std::string_view bytes, Job& job) {
  return PnmFile(bytes).read(job);
}

}  // namespace pgon
