#include "server/http/head.h"

#include "api/formats/text.h"
#include "engine/core/error.h"

// cpp-httplib does not bound headers, skips malformed ones and percent-decodes their values, which
// would change a token or a boundary.

namespace pgon {
namespace {

void check_ending(std::string_view line) {
  if (!line.ends_with("\r\n")) reject("the request line and each header must end in CR LF");
}

std::pair<std::string, std::string> split_header(std::string_view line) {
  const std::size_t colon = line.find_first_of(": \t");
  if (colon == 0 || colon == std::string_view::npos || line[colon] != ':') {
    reject("a header is not of the form `Name: value`");
  }
  return {std::string(line.substr(0, colon)), std::string(trim(line.substr(colon + 1)))};
}

}  // namespace

Head read_head(Connection& connection) {
  if (const char first = connection.peek(); first < 'A' || first > 'Z') {
    reject("this is not an HTTP request; pgon speaks plain HTTP/1.1, without TLS");
  }
  const auto request_line = connection.read_line(kMaxLine);
  if (!request_line) {
    fail(Fault::uri_too_long, "the request line is over the limit of {} bytes", kMaxLine);
  }
  check_ending(*request_line);
  Head head{std::string(*request_line)};
  for (std::size_t room = kMaxHead - head.request_line.size();;) {
    const auto line = connection.read_line(std::min(room, kMaxLine));
    if (!line) {
      fail(Fault::over_limit, "the headers are over the limit of {} bytes a line or {} in all",
           kMaxLine, kMaxHead);
    }
    check_ending(*line);
    if (line->size() == 2) return head;
    room -= line->size();
    head.headers.push_back(split_header(*line));
  }
}

}  // namespace pgon
