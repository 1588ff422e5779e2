#include "api/formats/lines.h"

#include <bit>
#include <cstdint>
#include <cstring>

namespace pgon {
namespace {

bool is_break(char c) {
  return c == '\n' || c == '\r';
}

// The length of the blank at `at`: an ASCII one, the end-of-file mark of DOS editors, or the
// no-break space that comes with text copied from a web page.
[[gnu::always_inline]] inline int blank_length(const char* at, const char* end) {
  if (*at == ' ' || *at == '\t' || *at == '\v' || *at == '\f' || *at == '\x1a') return 1;
  return *at == '\xc2' && end - at > 1 && at[1] == '\xa0' ? 2 : 0;
}

[[gnu::always_inline]] inline bool ends_word(const char* at, const char* end) {
  if (static_cast<signed char>(*at) > '#') return false;
  return *at == '#' || is_break(*at) || blank_length(at, end) > 0;
}

// Looks at eight bytes at once for one that is not printable ASCII above `#`.
[[gnu::always_inline]] inline const char* word_end(const char* at, const char* end) {
  constexpr std::uint64_t kOnes = 0x0101010101010101;
  for (std::uint64_t bytes = 0; end - at >= 8; at += 8) {
    std::memcpy(&bytes, at, 8);
    const std::uint64_t marks = ((bytes - '$' * kOnes) | bytes) & 0x80 * kOnes;
    if (marks == 0) continue;
    at += std::countr_zero(marks) / 8;
    break;
  }
  while (at != end && !ends_word(at, end)) ++at;
  return at;
}

}  // namespace

bool LineReader::next() {
  if (rest_.empty()) return false;
  const char* const begin = rest_.data();
  const char* const end = begin + rest_.size();
  const char* at = begin;
  ++number_;
  size_ = 0;
  while (at != end && *at != '#' && !is_break(*at)) {
    if (const int blank = blank_length(at, end); blank > 0) {
      at += blank;
      continue;
    }
    const char* const word = at;
    at = word_end(at, end);
    if (size_ < kMaxWords) words_[size_] = {word, at};
    ++size_;
  }
  content_ = {begin, at};
  const char* const comment = at != end && *at == '#' ? at + 1 : at;
  while (at != end && !is_break(*at)) ++at;
  comment_ = {comment, at};
  if (end - at > 1 && at[0] == '\r' && at[1] == '\n') ++at;
  rest_ = {at == end ? end : at + 1, end};
  return true;
}

std::string_view LineReader::word_after(std::string_view word) const {
  const char* const end = content_.data() + content_.size();
  const char* at = word.data() + word.size();
  while (const int blank = blank_length(at, end)) at += blank;
  return {at, word_end(at, end)};
}

void reject_number(std::string_view word) {
  if (word.find(',') != std::string_view::npos) {
    reject("{} has a comma; write decimals with a point, and put spaces between numbers",
           quoted_text(word));
  }
  reject("{} is not a finite number", quoted_text(word));
}

void rethrow_for_lines(const Error& error, std::string_view text) {
  if (error.fault != Fault::invalid || text.find_first_of("\r\n") != std::string::npos) throw;
  if (text.empty()) throw Error(error.fault, fmt::format("{}. The input is empty", error.what()));
  throw Error(error.fault,
              fmt::format("{}. The text has no line break: curl -d strips them, so send the file "
                          "with --data-binary @FILE",
                          error.what()),
              error.place);
}

}  // namespace pgon
