#pragma once

#include <string>

#include "server/http/connection.h"
#include "server/http/message.h"

namespace pgon {

inline constexpr std::size_t kMaxHead = 64 << 10;
inline constexpr std::size_t kMaxLine = 8 << 10;

// What comes before a request's body.
struct Head {
  std::string request_line;  // with its CR LF
  Headers headers;
};

// Throws an Error if the head is malformed, too large or too slow.
Head read_head(Connection& connection);

}  // namespace pgon
