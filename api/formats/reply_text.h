#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string>
#include <string_view>

#include "engine/core/job.h"

namespace pgon {

// Writes a large reply piece by piece. Each piece is one unchecked copy into room that was made
// for a whole group of pieces.
class ReplyText {
 public:
  // Room for one number, with some punctuation.
  static constexpr std::size_t kNumber = 24;

  // Makes room for `bytes` more.
  ReplyText& expect(std::size_t bytes) {
    if (text_.size() - size_ < bytes) text_.resize(std::max(size_ + bytes, text_.size() * 3 / 2));
    return *this;
  }

  ReplyText& operator<<(std::string_view piece) {
    piece.copy(text_.data() + size_, piece.size());
    size_ += piece.size();
    return *this;
  }

  ReplyText& operator<<(std::int64_t number) {
    char* const at = text_.data() + size_;
    if (std::uint64_t(number) < kSmallNumbers.size()) {
      size_ += 1 + int(number > 9) + int(number > 99) + int(number > 999);
      std::memcpy(at, kSmallNumbers[number].data(), 4);
    } else {
      size_ += std::size_t(std::to_chars(at, at + kNumber, number).ptr - at);
    }
    return *this;
  }

  std::string take() && {
    text_.resize(size_);
    return std::move(text_);
  }

 private:
  // The digits of each number. Pixel coordinates are most of a large reply.
  using Digits = std::array<std::array<char, 4>, 10'000>;
  static const Digits kSmallNumbers;

  std::string text_;
  std::size_t size_ = 0;
};

// Has `write(part, out)` write each of the parts, on several threads, and joins them. It refuses
// as soon as they pass the reply limit.
std::string write_in_parts(int parts, Job& job, const std::function<void(int, ReplyText&)>& write);

}  // namespace pgon
