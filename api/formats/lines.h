#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "api/formats/text.h"
#include "engine/core/error.h"

namespace pgon {

// Reads text made of lines of words with `#` comments, as people save it: with any kind of line
// break, a byte-order mark, tabs, and any bytes in the comments.
class LineReader {
 public:
  static constexpr std::size_t kMaxWords = 8;

  explicit LineReader(std::string_view text) : rest_(without_bom(text)) {}

  // Moves to the next line, blank or not; false after the last.
  bool next();

  int number() const { return number_; }
  // How many words the line has. Only the first kMaxWords are kept.
  std::size_t size() const { return size_; }
  std::string_view operator[](std::size_t index) const { return words_[index]; }
  // Calls `visit` with each word from the `first` on, kept or not.
  template <class Visit>
  void for_each_word(std::size_t first, Visit&& visit) const {
    for (std::size_t i = first; i < std::min(size_, kMaxWords); ++i) visit(words_[i]);
    std::string_view word = words_.back();
    for (std::size_t i = kMaxWords; i < size_; ++i) visit(word = word_after(word));
  }
  // The line before any `#`, and what follows the `#`.
  std::string_view content() const { return content_; }
  std::string_view comment() const { return comment_; }

 private:
  std::string_view word_after(std::string_view word) const;

  std::string_view rest_;
  int number_ = 0;
  std::size_t size_ = 0;
  std::array<std::string_view, kMaxWords> words_;
  std::string_view content_;
  std::string_view comment_;
};

[[noreturn]] void reject_number(std::string_view word);

inline double read_number(std::string_view word) {
  const std::optional<double> number = parse_number(word);
  if (!number) reject_number(word);
  return *number;
}

// In a handler, throws its Error from reading `text` again, with the likely cause if the text has
// no line break.
[[noreturn]] void rethrow_for_lines(const Error& error, std::string_view text);

}  // namespace pgon
