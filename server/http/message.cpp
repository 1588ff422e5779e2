#include "server/http/message.h"

#include "api/formats/text.h"

namespace pgon {

std::string_view HttpRequest::header(std::string_view name) const {
  for (const auto& [key, value] : headers) {
    if (equal_ignoring_case(key, name)) return value;
  }
  return {};
}

}  // namespace pgon
