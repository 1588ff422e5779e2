#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api/formats/options.h"

namespace pgon {

using Headers = std::vector<std::pair<std::string, std::string>>;

struct HttpRequest {
  using Receiver = std::function<void(std::string_view bytes)>;

  std::string method;
  std::string path;  // percent-decoded
  RawOptions query;
  Headers headers;
  std::optional<std::int64_t> content_length;
  // Passes on the body as it was sent, apart from chunk framing. Unset if there is no body.
  std::function<void(const Receiver&)> receive;

  // The value of a header, whose name is in any letter case, or nothing.
  std::string_view header(std::string_view name) const;
};

struct HttpResponse {
  int status = 200;
  std::string content_type;
  std::string body;
  Headers headers;
};

}  // namespace pgon
